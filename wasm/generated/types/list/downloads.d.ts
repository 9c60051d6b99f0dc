/**
 * @typedef {() => Promise<Uint8Array>[]} Start
 * @typedef {{ files: Promise<Promise<Uint8Array>[]>, startedAt: number, size: number }} Batch
 */
export class Downloads {
    /**
     * One file of a batch. A batch is always asked for whole, so that no request shows which of its
     * files is wanted.
     * @param {string} name
     * @param {number} wanted
     * @param {Start} start
     * @param {boolean} retry whether to try in spite of recent failures
     */
    get(name: string, wanted: number, start: Start, retry: boolean): Promise<Uint8Array<ArrayBufferLike>>;
    #private;
}
export type Start = () => Promise<Uint8Array>[];
export type Batch = {
    files: Promise<Promise<Uint8Array>[]>;
    startedAt: number;
    size: number;
};
