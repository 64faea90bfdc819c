import type { Dialect } from "../../spelling/dialect.ts";
import { closingQuote } from "../record-scan.ts";

const CONTROL_LETTERS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** Cuts a record of cqlsh or DSBulk, whose quotes are known to be closed. Both escape with a backslash. */
export function splitEscaped(record: string, dialect: Dialect): string[] {
  const { delimiter, quote, writtenBy } = dialect;
  const fields: string[] = [];
  for (let at = 0; at <= record.length; at += delimiter.length) {
    const isQuoted = record[at] === quote;
    const end = isQuoted ? closingQuote(record, at, dialect) + 1 : record.indexOf(delimiter, at);
    const text = isQuoted ? record.slice(at + 1, end - 1) : record.slice(at, end < 0 ? undefined : end);
    // DSBulk escapes only between quotes.
    const field = isQuoted || writtenBy === "cqlsh" ? text.replace(/\\(.)/gs, "$1") : text;
    fields.push(writtenBy === "cqlsh" ? unescapeDisplayed(field) : field);
    at = end < 0 ? record.length : end;
  }
  return fields;
}

/** cqlsh first escapes text as for its screen, and then once more for the file. */
function unescapeDisplayed(text: string): string {
  return text.replace(/\\(?:x([0-9a-f]{2})|([nrt\\]))/g, (_, hex?: string, letter = "") =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (CONTROL_LETTERS[letter] ?? letter),
  );
}
