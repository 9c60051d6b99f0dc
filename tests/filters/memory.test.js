// A filter's memory goes with the object, and many can live at once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { BloomFilter, ScalableCountingBloomFilter } from 'urlsieve';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/** Megabytes outside the JavaScript heap, which is where WebAssembly memories count. */
async function settledMegabytes() {
  for (let i = 0; i < 3; i++) {
    collectGarbage();
    await setTimeout(5);
  }
  return process.memoryUsage().external / 2 ** 20;
}

test('a hundred thousand small filters live at once, and then go', async () => {
  const before = await settledMegabytes();
  const filters = Array.from({ length: 100_000 }, (_, reader) => {
    const filter = new ScalableCountingBloomFilter({ capacity: 20, errorRate: 0.001 });
    filter.add(`story-${reader}`, reader);
    return filter;
  });
  const during = await settledMegabytes();
  assert.ok(filters.every((filter, reader) => filter.has(`story-${reader}`)));
  assert.ok(during - before > 40 && during - before < 150, `${during - before} MB`);
  filters.length = 0;
  assert.ok((await settledMegabytes()) - before < 2);
});

test('a small filter does not keep the memory of large ones', async () => {
  const small = new BloomFilter({ capacity: 10 });
  small.add('key');
  const before = await settledMegabytes();
  (() => {
    new BloomFilter({ capacity: 20_000_000 }).add('key');
    const grown = new ScalableCountingBloomFilter({ capacity: 10 });
    for (let id = 0; id < 700_000; id++) grown.add(`key-${id}`, id);
    assert.ok(grown.toBytes().length > 10_000_000);
  })();
  const kept = (await settledMegabytes()) - before;
  assert.ok(kept < 4, `${kept} MB`);
  assert.ok(small.has('key'));
});

test('the room of collected filters is used again, and their neighbours are unharmed', async () => {
  const before = await settledMegabytes();
  const kept = [];
  for (let round = 0; round < 20; round++) {
    kept.push(Array.from({ length: 40 }, () => new BloomFilter({ capacity: 50_000 }))[round]);
    kept[round].add(`key-${round}`);
    await settledMegabytes();
  }
  assert.ok((await settledMegabytes()) - before < 8); // all 800 would take 47
  assert.ok(kept.every((filter, i) => filter.has(`key-${i}`) && filter.estimatedCount() === 1));
});
