// Draws how a verdict was reached: each expression, the bits it probed, and the buckets asked for.

import { element, text } from './dom.js';
import { formatCount, verdictLabel } from './wording.js';

/**
 * @typedef {import('./ask.js').Answer<'explain'>} Explained
 * @typedef {Explained['lists'][number]['steps'][number]} Step
 */

const BLOCK_BITS = 512;

/** @param {Explained} explained */
export function explanation({ canonical, rule, lists }) {
  if (!canonical) return [element('p.error', text('verdict_invalid'))];
  const results = lists.map(({ result }) => result);
  const worst = ['listed', 'unconfirmed', 'clean']
    .map((wanted) => results.find(({ verdict }) => verdict === wanted))
    .find(Boolean);
  const finding = rule ?? worst;
  if (!finding) return [element('p.error', text('healthAdvice_noList'))];
  return [
    element(
      'div.card',
      element(`h3.verdict.${finding.verdict}`, verdictLabel(finding)),
      element('p.quiet', `${text('explainCanonical')} `, element('code', canonical)),
      finding.entry && element('p.quiet', `${text('factEntry')}: `, element('code', finding.entry)),
    ),
    ...lists.map(({ list, steps }) =>
      element('div.card', element('h3', list.name), element('ol.steps', ...steps.map(drawStep))),
    ),
    element(
      'p.legend.quiet.small',
      element('span.bit.set'),
      text('bitSet'),
      element('span.bit.clear'),
      text('bitClear'),
    ),
  ];
}

/** @param {Step} step */
function drawStep(step) {
  const { kind, expression, stages, bucket, asked = [] } = step;
  const decoys = asked.filter((other) => other !== bucket).join(', ');
  return element(
    'li',
    element('p', element('span.tag', text(`step_${kind}`)), ' ', element('code', expression)),
    ...stages.map(drawBlock),
    element('p', text(outcomeOf(step))),
    bucket !== undefined &&
      element('p.quiet', text(decoys ? 'stepBucketAndDecoys' : 'stepBucket', bucket, decoys)),
  );
}

/** @param {Step} step */
function outcomeOf({ kind, hit, exception, listed }) {
  if (exception) return 'stepException';
  if (kind === 'marker') return hit ? 'stepMarkerHit' : 'stepMarkerMiss';
  if (!hit) return 'stepMiss';
  if (listed === undefined) return 'stepHit';
  return listed ? 'stepListed' : 'stepFalseHit';
}

/**
 * @param {Step['stages'][number]} stage
 * @param {number} index
 */
function drawBlock({ block, bits }, index) {
  const marks = bits.map(({ position, set }) => {
    const mark = element(`span.bit.${set ? 'set' : 'clear'}`);
    mark.style.left = `${(100 * position) / BLOCK_BITS}%`;
    mark.title = `${position}: ${text(set ? 'bitSet' : 'bitClear')}`;
    return mark;
  });
  const setCount = bits.filter(({ set }) => set).length;
  return element(
    'figure',
    element('div.block', ...marks),
    element(
      'figcaption.quiet.small',
      text('blockCaption', index + 1, formatCount(block), setCount, bits.length),
    ),
  );
}
