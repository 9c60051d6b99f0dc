// Which signed manifest may take the place of the one that a client holds.
import { ListError } from '../errors.js';

// Clocks that are merely careless differ by less.
const CLOCK_SLACK = 24 * 60 * 60_000;

/** @typedef {import('./manifest.js').Manifest} Manifest */

/**
 * @param {Manifest} manifest
 * @param {number} now
 */
const isStale = ({ staleAt }, now) => Date.parse(staleAt) <= now;

/**
 * One key may sign several lists, and a host must not swap them. But a list that is rebuilt from
 * its key alone takes its name for its id. A client that never saw that name follows it once its
 * own list has gone stale, rather than keep that for good.
 * @param {Manifest} offered
 * @param {Manifest} held
 * @param {number} now
 */
function isSameList(offered, held, now) {
  const sharesName = [offered.id, offered.name].some((name) => [held.id, held.name].includes(name));
  return sharesName || (isStale(held, now) && !isStale(offered, now));
}

/**
 * A manifest from a build whose clock was ahead would outrank all others for years. One that is
 * current by our own clock may replace it, which a replayed old one is not.
 * @param {Manifest} offered
 * @param {Manifest} held
 * @param {number} now
 */
function correctsClock(offered, held, now) {
  /** @param {Manifest} manifest */
  const isFromFuture = ({ version, builtAt }) =>
    Math.max(version, Date.parse(builtAt)) > now + CLOCK_SLACK;
  return isFromFuture(held) && !isFromFuture(offered) && !isStale(offered, now);
}

/**
 * Throws when `offered` is refused. A 'newer' one has other contents, and may have a lower number.
 * @param {Manifest} offered
 * @param {Manifest} held
 * @returns {'newer' | 'renewed' | 'same'}
 */
export function successionOf(offered, held, now = Date.now()) {
  if (!isSameList(offered, held, now)) {
    const message = `the host now serves another list, ${JSON.stringify(offered.id)}`;
    throw new ListError('refused', message, { reason: 'otherList' });
  }
  const isCorrection = correctsClock(offered, held, now);
  if (offered.version === held.version) {
    const isLater = offered.builtAt > held.builtAt || isCorrection;
    return isLater && offered.filter.sha256 === held.filter.sha256 ? 'renewed' : 'same';
  }
  if (offered.version < held.version && !isCorrection) {
    const message = `the host serves version ${offered.version}, older than ${held.version}`;
    throw new ListError('refused', message, { reason: 'older' });
  }
  return 'newer';
}
