/** @param {Uint8Array} bytes */
export function toHex(bytes: Uint8Array): string;
/**
 * @param {Uint8Array} bytes
 * @param {string} key
 * @returns {Promise<Manifest>}
 */
export function verifyManifest(bytes: Uint8Array, key: string): Promise<Manifest>;
/**
 * @param {Uint8Array} bytes
 * @param {string} hash SHA-256 in hex, whole or its first half
 */
export function hasHash(bytes: Uint8Array, hash: string): Promise<boolean>;
export const MAX_MANIFEST_BYTES: number;
export type FileRef = {
    sha256: string;
    size: number;
};
export type TrackedFile = FileRef & {
    since: number;
    deltas: (FileRef & {
        from: number;
    })[];
};
export type Manifest = {
    format: number;
    id: string;
    name: string;
    contact: string;
    version: number;
    builtAt: string;
    staleAt: string;
    entries: number;
    falseHitRate: number;
    credits: Record<string, string>;
    index: FileRef;
    filter: TrackedFile;
    hosts: TrackedFile;
    /**
     * from format 2 on, like the next two
     */
    measuredFalseHitRate?: number | undefined;
    feeds?: Record<string, {
        changedAt: string | null;
    }> | undefined;
    newest?: {
        base: FileRef;
        changes: TrackedFile;
    } | undefined;
};
export type Check = (value: any) => boolean;
