export class NameFiles {
    /**
     * @param {import('./source.js').Source} source
     * @param {import('./cache.js').Records} records
     */
    constructor(source: import("./source.js").Source, records: import("./cache.js").Records);
    /** @param {Manifest} manifest */
    hosts({ version, hosts }: Manifest): Promise<string[]>;
    /**
     * @param {Manifest} manifest
     * @returns {Promise<Newest>}
     */
    newest(manifest: Manifest): Promise<Newest>;
    #private;
}
export type Names = {
    hosts: string[];
    /**
     * each `host/path`, ending in `#` when it matches in any letter case
     */
    paths: string[];
};
export type Newest = {
    /**
     * changes only when the base does, which is about daily
     */
    baseId: string;
    loadBase: () => Promise<Names>;
    /**
     * since the base
     */
    added: Names;
    /**
     * from the list since the base
     */
    removed: Names;
};
export type Manifest = import("./manifest.js").Manifest;
