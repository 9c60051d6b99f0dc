export class Source {
    /**
     * @param {URL | string} place a web address that ends in '/', or a folder
     * @param {import('./http.js').HttpOptions} options
     */
    constructor(place: URL | string, options: import("./http.js").HttpOptions);
    isLocal: boolean;
    get(path: string, request: Request): Promise<Reply | undefined>;
    /** @param {Record<string, string>} validators */
    getManifest(validators: Record<string, string>): Promise<Reply | undefined>;
    /**
     * A file that is named by its content, verified.
     * @param {keyof FOLDERS} extension
     * @param {{ sha256: string, size?: number }} ref
     * @param {number} [limit] when the size is not known
     */
    getSigned(extension: "sieve" | "delta" | "index" | "bucket" | "txt" | "gz", { sha256, size }: {
        sha256: string;
        size?: number;
    }, limit?: number): Promise<Uint8Array<ArrayBufferLike>>;
    close(): void;
    #private;
}
export type Reply = {
    bytes: Uint8Array;
    validators: Record<string, string>;
};
export type Request = {
    /**
     * in bytes
     */
    limit: number;
    /**
     * the size, where it is known
     */
    expected?: number | undefined;
    cache?: "no-cache" | "reload" | undefined;
    /**
     * from the last reply
     */
    validators?: Record<string, string> | undefined;
};
/**
 * undefined when unchanged
 */
export type Getter = (path: string, request: Request) => Promise<Reply | undefined>;
