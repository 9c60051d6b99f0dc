// The plain answer about an address, for the popup and the explanation.

import { element, text } from './dom.js';
import { failureText, findingNotes, verdictLabel } from './wording.js';

/** @typedef {Omit<NonNullable<import('./ask.js').Answer<'describeTab'>>, 'lostFrame'>} Answer */

/** @param {Answer} answer */
export function plainAnswer(answer) {
  const { finding } = answer;
  const [tone, words] = headline(answer);
  const cause = finding.failure ? failureText(finding.failure) : finding.cause;
  return [
    element(`p.verdict.${tone}`, words),
    ...[...findingNotes(finding), cause].map((note) => note && element('p', note)),
  ];
}

/**
 * Only an address that every list was asked about, and that none holds, is shown as fine.
 * @param {Answer} answer
 */
function headline({ finding, goneOn, hasNoList, lacksList }) {
  if (finding.verdict !== 'clean') return [finding.verdict, verdictLabel(finding)];
  if (goneOn.length) return ['listed', text('verdict_goneOn')];
  if (hasNoList) return ['unconfirmed', text('verdict_noList')];
  if (lacksList) return ['unconfirmed', text('verdict_lacksList')];
  return ['clean', verdictLabel(finding)];
}
