// Telling mail from other text, and decoding it. The rules are those of src/check/mail.c.

// A message starts with one of these, and a log does not.
const FIRST_HEADER =
  /^(?:return-path|received(?:-spf)?|delivered-to|from|to|cc|subject|date|message-id|mime-version|reply-to|sender|authentication-results|dkim-signature|(?:content|arc|x)-[^ :]*):/i;
const MESSAGE_MAX_BYTES = 256 * 1024 * 1024;
const MOST_FORWARDINGS = 10;

/**
 * "From sender Mon Jan  4 10:00:00 2027". A sentence that starts alike has no time in it.
 * @param {string} line
 */
const isEnvelope = (line) => line.startsWith('From ') && /\d:\d/.test(line);

/**
 * A message's headers and parts, decoded.
 * @param {Buffer} message
 * @param {number} [forwardings] that it lies within
 * @returns {Promise<Buffer[]>}
 */
export async function partsOf(message, forwardings = 0) {
  // Only mail needs the dependency.
  const { default: PostalMime, decodeWords } = await import('postal-mime');
  const mail = await PostalMime.parse(message, { rfc822Attachments: true });
  const headers = mail.headerLines.map(({ line }) => decodeWords(line.replace(/\r?\n/g, '')));
  /** @type {Buffer[]} */
  const parts = [...headers, mail.text ?? '', mail.html ?? ''].map((text) => Buffer.from(text));
  // A body that cannot be taken apart, as when its boundary is wrong, is read as it stands.
  const bodyStart = message.indexOf('\n\n');
  if (!mail.text && !mail.html && !mail.attachments.length && bodyStart >= 0) {
    parts.push(message.subarray(bodyStart));
  }
  for (const { mimeType, content } of mail.attachments) {
    const bytes = Buffer.from(/** @type {ArrayBuffer} */ (content));
    if (mimeType !== 'message/rfc822') {
      parts.push(bytes);
    } else if (forwardings < MOST_FORWARDINGS) {
      parts.push(...(await partsOf(bytes, forwardings + 1)));
    } else {
      throw new Error(`it is forwarded more than ${MOST_FORWARDINGS} times`);
    }
  }
  return parts;
}

/** @typedef {{ bytes: Buffer, number: number }} Message `number` is that of its first line */

/** Gathers lines into messages. */
export class Mailbox {
  #isMbox;
  /** @type {Buffer[]} */
  #blocks = [];
  #length = 0;
  #number = 1;

  /**
   * @param {string} name of the file
   * @param {string} firstLine
   * @returns {Mailbox | undefined} undefined when the file is not mail
   */
  static of(name, firstLine) {
    const extension = /\.(eml|mbox)(\.gz)*$/i.exec(name)?.[1].toLowerCase();
    const isMbox = isEnvelope(firstLine) || extension === 'mbox';
    return isMbox || extension || FIRST_HEADER.test(firstLine) ? new Mailbox(isMbox) : undefined;
  }

  /** @param {boolean} isMbox */
  constructor(isMbox) {
    this.#isMbox = isMbox;
  }

  /**
   * @param {import('./lines.js').Line[]} lines
   * @returns {Message[]} those that end among them
   */
  take(lines) {
    const messages = [];
    let text = '';
    for (const { bytes, number, isContinuation } of lines) {
      if (this.#isMbox && !isContinuation && isEnvelope(bytes)) {
        this.#keep(text);
        text = '';
        messages.push(...this.finish());
        this.#number = number;
      } else {
        text += isContinuation ? bytes : `\n${bytes}`;
      }
    }
    this.#keep(text);
    return messages;
  }

  /** @param {string} text */
  #keep(text) {
    this.#blocks.push(Buffer.from(text, 'latin1'));
    this.#length += text.length;
    if (this.#length > MESSAGE_MAX_BYTES) {
      throw new Error(`the message at line ${this.#number} is over 256 MiB`);
    }
  }

  /** @returns {Message[]} */
  finish() {
    // Each line was kept with a line end before it.
    const bytes = Buffer.concat(this.#blocks.splice(0)).subarray(1);
    this.#length = 0;
    return bytes.length ? [{ bytes, number: this.#number }] : [];
  }
}
