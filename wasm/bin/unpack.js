// Packed input. Node.js reads gzip; any other packing is refused, since it would seem to hold no link.
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';

const GZIP = '\x1f\x8b';
const MOST_LAYERS = 4;
const TAR_MARK_OFFSET = 257;

/** @type {[mark: string, offset: number, unpacker: string][]} */
const OTHER_PACKINGS = [
  ['\xfd7zXZ\0', 0, 'xz -dc'],
  ['\x5d\0\0', 0, 'lzma -dc'],
  ['LZIP', 0, 'lzip -dc'],
  ['1AY&SY', 4, 'bzip2 -dc'],
  ['\x28\xb5\x2f\xfd', 0, 'zstd -dc'],
  ['\x04\x22\x4d\x18', 0, 'lz4 -dc'],
  ['\x1f\x9d', 0, 'gzip -dc'],
  ['PK\x03\x04', 0, 'unzip -p'],
  ['7z\xbc\xaf\x27\x1c', 0, '7z x -so'],
  ['Rar!\x1a\x07', 0, 'unrar p'],
  ['ustar\0', TAR_MARK_OFFSET, 'tar -xOf'],
  ['ustar  \0', TAR_MARK_OFFSET, 'tar -xOf'],
];

/**
 * @param {AsyncIterable<Buffer>} stream
 * @param {number} [layers] that were already taken off
 * @returns {AsyncGenerator<Buffer>}
 */
export async function* unpacked(stream, layers = 0) {
  const rest = stream[Symbol.asyncIterator]();
  const first = await rest.next();
  if (first.done) return;
  async function* whole() {
    yield first.value;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  try {
    const start = first.value.toString('latin1', 0, 512);
    const other = OTHER_PACKINGS.find(([mark, offset]) => start.startsWith(mark, offset));
    if (other) {
      throw new Error(`only the native command reads its packing; pipe it in from \`${other[2]}\``);
    }
    if (!start.startsWith(GZIP)) return yield* whole();
    if (layers === MOST_LAYERS) throw new Error(`it is packed more than ${MOST_LAYERS} times`);
    // A failure destroys the stream that is read here, and so is thrown.
    yield* unpacked(
      pipeline(whole, createGunzip(), () => {}),
      layers + 1,
    );
  } finally {
    await rest.return?.();
  }
}
