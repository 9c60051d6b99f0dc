/** @typedef {{ files: Promise<Promise<any>[]>, retry: boolean }} Batch */
export class Downloads {
    /**
     * Starts a batch of files, or joins the one of that name. Rejects while failures hold it back.
     * @template T
     * @param {string} name
     * @param {() => Promise<T>[]} start
     * @param {boolean} retry whether to try in spite of recent failures
     * @returns {Promise<Promise<T>[]>}
     */
    get<T>(name: string, start: () => Promise<T>[], retry: boolean): Promise<Promise<T>[]>;
    #private;
}
export type Batch = {
    files: Promise<Promise<any>[]>;
    retry: boolean;
};
