import type {
  Category,
  List,
  ListErrorCode,
  ListInfo,
  OpenOptions,
  Result,
  ScanResult,
  Verdict,
} from 'urlsieve';
import { BloomFilter, canonicalize, findUrls, ListError, open, UrlFilter } from 'urlsieve';

const options: OpenOptions = { timeoutMs: 500, fetch };
const list: List = await open(new URL('https://lists.example/'), options);
const result: Result = await list.check('bad.example');

export const verdict: Verdict = result.verdict;
export const category: Category | undefined = result.category;
export const info: ListInfo = list.info;
export const several: List = await open(['ours', 'theirs'], { complete: true });
export const found: ScanResult[] = await several.scan('text', { addresses: true });
export const bytes: Uint8Array = UrlFilter.from(['bad.example']).toBytes();
export const codeOf = (error: unknown): ListErrorCode | false =>
  error instanceof ListError && error.code;

// Each of these would compile if a type had decayed to `any`.
// @ts-expect-error
export const neverSafe = verdict === 'safe';
// @ts-expect-error
export const mayBeNull: string = canonicalize('bad.example');
// @ts-expect-error
export const isNumber: string = info.version;
// @ts-expect-error
export const isNoCategory: Category = 'spam';
// @ts-expect-error
export const isOffset: string = findUrls('text')[0].start;
// @ts-expect-error
export const neverLate = info.lastError?.reason === 'late';
// @ts-expect-error
new BloomFilter({ capacity: 10 }).add(1);
