// "Check an address": the plain answer, and below it each expression and the bits that it probed.

import { plainAnswer } from './answer.js';
import { ask } from './ask.js';
import { byId, element, field, fill, onSubmit, text } from './dom.js';
import { formatCount, formatDay } from './wording.js';

/**
 * @typedef {NonNullable<import('./ask.js').Answer<'explain'>>} Explained
 * @typedef {Explained['lists'][number]['steps'][number]} Step
 */

const BLOCK_BITS = 512;

/** What the answer on the page rests on. @type {string | undefined} */
let shownBasis;

/** @param {string | null} url to check at once */
export function setUpExplanation(url) {
  onSubmit('check-form', check);
  byId('url').oninput = () => show(undefined);
  if (!url) return;
  field('url').value = url;
  check();
}

/**
 * Checking again unasked could send a request, so an answer that may be wrong is only taken away.
 * @param {import('./ask.js').Answer<'overview'>} overview
 */
export function withdrawOldAnswer({ basis }) {
  if (shownBasis && shownBasis !== basis) show(undefined, element('p.caution', text('explainOld')));
}

async function check() {
  show(undefined);
  const typed = field('url').value;
  const explained = await ask('explain', typed);
  if (typed !== field('url').value) return;
  if (!explained) return show(undefined, element('p.error', text('verdict_invalid')));
  show(explained.basis, answerCard(explained), ...working(explained));
}

/**
 * @param {string | undefined} basis
 * @param {HTMLElement[]} parts
 */
function show(basis, ...parts) {
  shownBasis = basis;
  fill(byId('explanation'), ...parts);
}

/** @param {Explained} explained */
function answerCard(explained) {
  const { canonical, finding, goneOn, lists } = explained;
  // One's own rule, or going on, may open an address that a list holds all the same.
  const listings = lists.filter(({ result }) => result.verdict === 'listed');
  const ownEntry = finding.source ? finding.entry : goneOn.join(', ');
  return element(
    'div.card.answer',
    ...plainAnswer(explained),
    facts({
      explainCanonical: element('code', canonical ?? ''),
      [finding.source ? 'factRule' : 'factEntry']: ownEntry && element('code', ownEntry),
    }),
    ...listings.map(({ list, result }) =>
      facts({
        factList: element('bdi', list.name),
        factEntry: element('code', result.entry),
        factFeeds: result.feeds?.join(', '),
        factSince: result.since && formatDay(result.since),
      }),
    ),
  );
}

/** @param {Record<string, import('./dom.js').Child>} values by the message that names each */
function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value);
  return element(
    'dl',
    ...known.flatMap(([name, value]) => [element('dt', text(name)), element('dd', value)]),
  );
}

/** @param {Explained} explained */
function working({ lists }) {
  if (lists.length === 0) return [];
  return [
    element('h2', text('explainHow')),
    ...lists.map(({ list, steps, askedHost }) =>
      element(
        'div.card',
        element('h3', element('bdi', list.name)),
        element('p', text(askedHost ? 'explainAsked' : 'explainNotAsked')),
        element('ol.steps', ...steps.map(drawStep)),
      ),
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
  return element(
    'li',
    element('p', element('span.tag', text(`step_${kind}`)), ' ', element('code', expression)),
    ...stages.map(drawBlock),
    element('p', text(outcomeOf(step))),
    bucket !== undefined && element('p.quiet', text('stepBucket', bucket, asked.join(', '))),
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
