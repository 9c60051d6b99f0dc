// Recommends stories that a reader has not read, without keeping a list of those that they have.
import { ScalableCountingBloomFilter } from 'urlsieve';

const read = new ScalableCountingBloomFilter({ capacity: 100, errorRate: 0.001 });

function markRead(story) {
  // The clock can step back, and ids must not.
  const readAt = Math.max(Date.now(), read.lastId);
  read.add(story, readAt);
  return { undo: () => read.remove(story, readAt) };
}

const ranked = Array.from({ length: 2000 }, (_, rank) => `story-${rank}`);
const recommend = () => ranked.filter((story) => !read.has(story)).slice(0, 3);

// Ten times what the filter was made for.
const marks = ranked.slice(0, 1000).map(markRead);
console.log(recommend().join(' '));

marks[7].undo();
console.log(recommend().join(' '));
