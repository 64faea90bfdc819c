import Papa from "papaparse";
import { ALL_NULL_MARK, type Dialect } from "../../shared/config.ts";
import type { Records } from "../records.ts";
import { splitEscaped } from "./escaped-fields.ts";

export type Fields = (string | null)[];

const USUAL_DELIMITERS = [",", ";", "\t", "|", "\u0001"];

/** The fields of each record, with null for an unquoted `null_format`. A blank row has none. */
export function splitFields({ texts, quotedFields }: Records, dialect: Dialect): Fields[] {
  const { nullText, writtenBy } = dialect;
  const records: Fields[] = writtenBy ? texts.map((text) => splitEscaped(text, dialect)) : splitAll(texts, dialect);
  return records.map((fields, index) => {
    const quoted = quotedFields.size > 0 ? quotedFields.get(index) : undefined;
    if (!quoted && isBlankFrom(1, fields)) {
      if (isBlankFrom(0, fields)) return [];
      if (nullText === "" && !writtenBy && fields[0] === ALL_NULL_MARK) return fields.fill(null);
    }
    for (let field = 0; field < fields.length; field++) {
      if (fields[field] === nullText && !quoted?.includes(field)) fields[field] = null;
    }
    return fields;
  });
}

function splitAll(texts: readonly string[], { delimiter, quote }: Dialect): Fields[] {
  if (texts.length === 0) return [];
  // `Papa.parse` takes four times as long as its core. The "fast" mode is slower too, but is the one without quotes.
  const parser = new Papa.Parser({ delimiter, newline: "\n", quoteChar: quote || '"', fastMode: quote === "" });
  const records: Fields[] = parser.parse(texts.join("\n"), 0, false).data;
  if (records.length !== texts.length) throw new Error(`${texts.length} records were cut into ${records.length}.`);
  return records;
}

function isBlankFrom(first: number, fields: Fields): boolean {
  for (let index = first; index < fields.length; index++) if (fields[index]?.trim() !== "") return false;
  return true;
}

/** Another delimiter that cuts the text into this many fields, or else into the most. */
export function otherDelimiter(text: string, { delimiter }: Dialect, width?: number): string | undefined {
  const unquoted = text.replace(/"[^"]*"/g, "");
  const fits = USUAL_DELIMITERS.filter((other) => other !== delimiter)
    .map((other) => ({ other, count: unquoted.split(other).length }))
    .filter(({ count }) => count > 1 && count === (width ?? count))
    .sort((a, b) => b.count - a.count);
  return fits[0]?.other;
}
