// The text format of COPY: a line for each row, a tab between cells, \N for null, and a backslash before an escape.
import type { ByteWriter } from "@outfall/connector-api/bytes";

export const TAB = 0x09;
export const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const BACKSLASH = 0x5c;
/** The two bytes of \N. */
export const NULL_MARK = 0x5c4e;

const ESCAPES: Readonly<Record<string, string>> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };
const ESCAPED = Object.fromEntries(Object.entries(ESCAPES).map(([character, escaped]) => [escaped, character]));

export function writeText(out: ByteWriter, text: string): void {
  out.utf8(text.replace(/[\\\t\n\r]/g, (character) => ESCAPES[character] as string));
}

/** Whether the bytes can be copied into a cell as they are. */
export function needsNoEscape(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte <= RETURN || byte === BACKSLASH) return false;
  }
  return true;
}

/** The cells of one line, without its line feed. */
export function readLine(line: string): (string | null)[] {
  return line
    .split("\t")
    .map((cell) => (cell === "\\N" ? null : cell.replace(/\\./g, (pair) => ESCAPED[pair] as string)));
}
