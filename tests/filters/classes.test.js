// The JavaScript classes. The properties of the filters behind them are tested in tests/c.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import {
  BloomFilter,
  CountingBloomFilter,
  EntrySet,
  ScalableCountingBloomFilter,
  UrlFilter,
} from 'urlsieve';
import { seededRandom } from '../support/random.js';

const CLASSES = [BloomFilter, CountingBloomFilter, ScalableCountingBloomFilter];
const utf8 = (text) => new TextEncoder().encode(text);
const numbered = (count, prefix = 'key') => Array.from({ length: count }, (_, i) => prefix + i);

test('a string is the same key as its UTF-8 bytes, from any realm', () => {
  const keys = ['', 'a', 'a\0', 'é', 'Ł', '\u0141'.repeat(30), '😀', '\ud800', 'x'.repeat(300_000)];
  for (const Filter of CLASSES) {
    for (const key of keys) {
      const filter = new Filter({ capacity: 10, errorRate: 1e-9 });
      filter.add(key, 1);
      assert.ok(filter.has(runInNewContext('Uint8Array').from(utf8(key))));
      assert.deepEqual(
        [...keys, 'A'].filter((other) => filter.has(other)),
        [key],
      );
    }
  }
});

test('batches agree with single calls, whatever is in them', () => {
  const random = seededRandom(1);
  const odd = ['', 'é', '\ud83d', '\ude00', utf8('bytes'), 'x'.repeat(65_535), 'y'.repeat(65_536)];
  const key = () => (random.below(100) ? random.word(random.below(300)) : random.pick(odd));
  const keys = Array.from({ length: 6001 }, key);
  const [single, batched] = [0, 1].map(() => new BloomFilter({ capacity: 3000, errorRate: 0.1 }));
  for (const added of keys.slice(0, 3001)) single.add(added);
  batched.addMany(keys.slice(0, 3001).values());
  assert.deepEqual(batched.toBytes(), single.toBytes());
  assert.deepEqual(
    batched.hasMany(keys),
    Uint8Array.from(keys, (other) => single.has(other)),
  );
});

test('the textbook case passes by position', () => {
  const filter = new BloomFilter({ bits: 8, hashes: 2 });
  for (const key of ['76', '73', '62', '56', '65', '64']) filter.addPositions([...key].map(Number));
  assert.equal(filter.hasPositions([6, 2]), true);
  assert.equal(filter.hasPositions([4, 0]), false);
  assert.equal(filter.currentErrorRate(), (6 / 8) ** 2);
});

test('adding the positions of a key adds the key', () => {
  const filter = new BloomFilter({ bits: 100_003, hashes: 64 });
  const positions = filter.positions('key');
  assert.equal(positions.length, 64);
  filter.addPositions(positions.slice(1));
  assert.equal(filter.has('key'), false);
  filter.addPositions(positions);
  assert.equal(filter.has('key'), true);
  assert.deepEqual([filter.bits, filter.estimatedCount()], [100_003, 1]);
});

test('a union is a new filter with the keys of both', () => {
  const [first, second, both] = [0, 1, 2].map(() => new BloomFilter({ capacity: 1_000_000 }));
  first.addMany(numbered(500, 'a'));
  second.addMany(numbered(500, 'b'));
  both.addMany([...numbered(500, 'a'), ...numbered(500, 'b')]);
  assert.deepEqual(BloomFilter.union(first, second).toBytes(), both.toBytes());
  assert.equal(first.has('b1'), false);
  assert.throws(() => BloomFilter.union(first, new BloomFilter({ capacity: 9 })), /different/);
});

test('a counting filter projects to the Bloom filter of the keys that are left', () => {
  const counting = new CountingBloomFilter({ capacity: 1000 });
  const bloom = new BloomFilter({ capacity: 1000 });
  const keys = numbered(1000);
  for (const key of keys) counting.add(key);
  for (const key of keys.slice(400)) assert.equal(counting.remove(key), true);
  assert.equal(counting.remove('never added'), false);
  bloom.addMany(keys.slice(0, 400));
  assert.deepEqual(counting.toBloomFilter().toBytes(), bloom.toBytes());
});

test('a scalable filter keeps every key as it grows from tiny to large', () => {
  const filter = new ScalableCountingBloomFilter({ capacity: 10 });
  const keys = numbered(200_000);
  const idOf = (i) => Number.MAX_SAFE_INTEGER - 200 + Math.ceil(i / 1000);
  for (const [i, key] of keys.entries()) filter.add(key, idOf(i));
  assert.deepEqual([filter.stageCount, filter.lastId], [15, Number.MAX_SAFE_INTEGER]);
  assert.ok(keys.every((key, i) => filter.has(key) && filter.remove(key, idOf(i))));
  assert.ok(keys.filter((key) => filter.has(key)).length < 20);
});

test('a bad argument is named, and changes nothing', () => {
  const bloom = new BloomFilter({ capacity: 10 });
  const scalable = new ScalableCountingBloomFilter({ capacity: 10 });
  scalable.add('key', 5);
  const before = [bloom.toBytes(), scalable.toBytes()];
  for (const [call, expected] of [
    [() => new BloomFilter(), /TypeError: the options must be { capacity, errorRate }/],
    [() => new BloomFilter(1000, 0.01), /TypeError: the options/],
    [() => new BloomFilter({}), /TypeError: capacity must be a number/],
    [() => new BloomFilter({ capacity: 0 }), /RangeError: the capacity/],
    [() => new BloomFilter({ capacity: 1.5 }), /RangeError: capacity must be a whole number/],
    [() => new BloomFilter({ capacity: 1e10 }), /RangeError: out of memory|too large/],
    [() => new BloomFilter({ capacity: 2e9 }), /RangeError: out of memory|too large/],
    [() => new BloomFilter({ capacity: 9, errorRate: 1 }), /RangeError: the error rate/],
    [() => new BloomFilter({ capacity: 9, errorRate: Number.NaN }), /RangeError: errorRate/],
    [() => new BloomFilter({ capacity: 9, error_rate: 0.1 }), /unexpected option error_rate/],
    [() => new BloomFilter({ bits: 8, hashes: 0 }), /RangeError: .* 1 to 64 hashes/],
    [() => new BloomFilter({ bits: 2 ** 39, hashes: 1 }), /RangeError: out of memory/],
    [() => new CountingBloomFilter({ counters: 2 ** 33, hashes: 1 }), /RangeError: out of memory/],
    [() => new ScalableCountingBloomFilter({ capacity: 9, growth: 0.5 }), /RangeError: growth/],
    [() => new ScalableCountingBloomFilter({ capacity: 9, tightening: 0 }), /tightening/],
    [() => bloom.add(42), /TypeError: a key must be a string or a Uint8Array, not 42/],
    [() => bloom.has(new Uint16Array(2)), /TypeError: a key/],
    [() => bloom.addMany('keys'), /TypeError: the keys/],
    [() => bloom.hasMany(['a', null]), /TypeError: a key/],
    [() => bloom.addPositions([0, bloom.bits]), /RangeError: a position is outside/],
    [() => bloom.hasPositions([-1]), /RangeError: a position/],
    [() => BloomFilter.union(bloom, scalable), /TypeError: each part/],
    [() => BloomFilter.fromBytes('text'), /TypeError: the bytes/],
    [() => scalable.add('other'), /TypeError: id must be a number/],
    [() => scalable.add('other', 4), /RangeError: the id is less/],
    [() => scalable.remove('key', 2 ** 53), /RangeError: id must be a whole number/],
  ]) {
    assert.throws(call, expected);
  }
  assert.deepEqual([bloom.toBytes(), scalable.toBytes()], before);
});

test('bytes that are changed, cut, extended or of another kind are refused', () => {
  for (const Filter of CLASSES) {
    const bytes = new Filter({ capacity: 10 }).toBytes();
    for (let at = 0; at < bytes.length; at++) {
      const cause = at < 8 ? /not a filter/ : at < 12 ? /version/ : /damaged/;
      assert.throws(() => Filter.fromBytes(bytes.with(at, bytes[at] ^ 4)), cause);
      assert.throws(() => Filter.fromBytes(bytes.subarray(0, at)), /not a filter|cut short/);
    }
    assert.throws(() => Filter.fromBytes(Uint8Array.of(...bytes, 0)), /damaged/);
    for (const Other of CLASSES.filter((other) => other !== Filter)) {
      assert.throws(() => Other.fromBytes(bytes), /not a filter of this kind/);
    }
  }
});

test('an iterator may refill one object for each item', () => {
  function* refilled(buffer) {
    for (let i = 0; i < 5000; i++) {
      new DataView(buffer.buffer, buffer.byteOffset).setUint32(0, i);
      yield buffer;
    }
  }
  for (const buffer of [new Uint8Array(4), Buffer.alloc(4)]) {
    const filter = new BloomFilter({ capacity: 5000, errorRate: 1e-6 });
    filter.add(new Uint8Array(4));
    assert.deepEqual([...filter.hasMany(refilled(buffer))], [1, ...Array(4999).fill(0)]);
    filter.addMany(refilled(buffer));
    for (const key of refilled(buffer)) assert.ok(filter.has(key));
  }

  const hosts = ['a.example', 'b.example', 'c.example'];
  function* oneUrl() {
    const url = new URL('https://unused.example/');
    for (const host of hosts) yield Object.assign(url, { host });
  }
  assert.deepEqual(new EntrySet(oneUrl()).entries, hosts);
  assert.deepEqual([...UrlFilter.from(oneUrl()).mayMatchMany(hosts)], [1, 1, 1]);
  assert.deepEqual([...UrlFilter.from(['a.example']).mayMatchMany(oneUrl())], [1, 0, 0]);
});
