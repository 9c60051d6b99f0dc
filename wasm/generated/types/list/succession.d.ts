/**
 * Throws when `offered` is refused. A 'newer' one has other contents, and may have a lower number.
 * @param {Manifest} offered
 * @param {Manifest} held
 * @returns {'newer' | 'renewed' | 'same'}
 */
export function successionOf(offered: Manifest, held: Manifest, now?: number): "newer" | "renewed" | "same";
export type Manifest = import("./manifest.js").Manifest;
