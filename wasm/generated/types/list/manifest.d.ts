/** @param {Uint8Array} bytes */
export function toHex(bytes: Uint8Array): string;
/**
 * @param {Uint8Array} bytes
 * @param {string} key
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
    credits: Record<string, string>;
    index: FileRef;
    filter: TrackedFile;
    hosts: TrackedFile;
};
