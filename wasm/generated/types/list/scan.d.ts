/**
 * @typedef {import('./list.js').Result} Result
 * @typedef {Result & { start: number, end: number }} ScanResult `text.slice(start, end)` is the link
 */
/**
 * In the text's order, and one for each place: the first that is listed, else the first.
 * @param {ScanResult[]} results
 */
export function oneForEachPlace(results: ScanResult[]): ScanResult[];
/**
 * @param {import('../match/links.js').FoundUrl[][]} links
 * @param {(url: string) => Promise<Result>} check
 */
export function settleLinks(links: import("../match/links.js").FoundUrl[][], check: (url: string) => Promise<Result>): Promise<ScanResult[]>;
export type Result = import("./list.js").Result;
/**
 * `text.slice(start, end)` is the link
 */
export type ScanResult = Result & {
    start: number;
    end: number;
};
