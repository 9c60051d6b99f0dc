/**
 * @typedef {'phishing' | 'malware' | 'scam' | 'other'} Category
 * @typedef {{ category: Category, feeds: string[], since: string }} Reason
 * @typedef {{ bucket: number, asked: number[], reason: Reason | undefined }} Confirmation
 */
export class Confirmer {
    /**
     * @param {import('../boundary/core.js').Core} core
     * @param {import('./source.js').Source} source
     * @param {import('./manifest.js').FileRef} index
     */
    constructor(core: import("../boundary/core.js").Core, source: import("./source.js").Source, index: import("./manifest.js").FileRef);
    /**
     * Rejects when no trustworthy answer comes.
     * @param {import('../match/sieve.js').Probe} probe
     * @param {boolean} retry
     * @returns {Promise<Confirmation>}
     */
    confirm(probe: import("../match/sieve.js").Probe, retry: boolean): Promise<Confirmation>;
    #private;
}
export type Category = "phishing" | "malware" | "scam" | "other";
export type Reason = {
    category: Category;
    feeds: string[];
    since: string;
};
export type Confirmation = {
    bucket: number;
    asked: number[];
    reason: Reason | undefined;
};
