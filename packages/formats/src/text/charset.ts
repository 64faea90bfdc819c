import { optionError, ValueError } from "@outfall/connector-api";

/** Decodes the next bytes of one input. `undefined` marks the end. Keeps a byte order mark. Throws on invalid bytes. */
export type Decode = (bytes: Buffer | undefined) => string;

export interface CharsetEncoder {
  /** Returns the text unchanged. Throws `ValueError` if encoding would replace a character. */
  check(text: string): string;
  /** Returns a function that encodes the text of one output, chunk by chunk. */
  start(): (text: string) => Buffer;
}

export function isUtf8(label: string): boolean {
  return new TextDecoder(label).encoding === "utf-8";
}

export async function loadCharsetDecoder(label: string): Promise<Decode> {
  if (!/^\s*utf-16\s*$/i.test(label)) {
    const decoder = new TextDecoder(label, { fatal: true, ignoreBOM: true });
    return (bytes) => decoder.decode(bytes, { stream: bytes !== undefined });
  }
  // "UTF-16" allows either byte order, but `TextDecoder` always reads it as little-endian.
  const decoder = (await import("iconv-lite")).default.getDecoder("utf-16", { stripBOM: false });
  let length = 0;
  return (bytes) => {
    length += bytes?.length ?? 0;
    if (!bytes && length % 2 === 1) throw new TypeError("The last character is incomplete.");
    return (bytes ? decoder.write(bytes) : decoder.end()) ?? "";
  };
}

export async function loadCharsetEncoder(label: string): Promise<CharsetEncoder> {
  const checkWith = (isEncodable: (text: string) => boolean) => (text: string) => {
    if (!isEncodable(text)) throw new ValueError(`the text has a character that ${label} cannot hold`);
    return text;
  };
  if (isUtf8(label))
    return { check: checkWith((text) => text.isWellFormed()), start: () => (text) => Buffer.from(text) };
  // Node's `TextEncoder` writes only UTF-8.
  const { default: iconv } = await import("iconv-lite");
  if (!iconv.encodingExists(label as never)) {
    throw optionError("encoding", `The encoding "${label}" can be read, but not written.`, 'Use "UTF-8".');
  }
  const decoder = new TextDecoder(label, { ignoreBOM: true });
  // Without `stream`, Node 20 decodes windows-1252 as Latin-1, which lacks the euro sign and curly quotes.
  const decode = (bytes: Buffer): string => decoder.decode(bytes, { stream: true }) + decoder.decode();
  return {
    check: checkWith((text) => decode(iconv.encode(text, label, { addBOM: false })) === text),
    start() {
      const encoder = iconv.getEncoder(label);
      return (text) => encoder.write(text);
    },
  };
}
