// Refuses a file whose values have two sensible readings.

import { optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import { declaredColumns, namesOf, textColumns } from "../core/columns.ts";
import type { ByteReader } from "../text/byte-reader.ts";
import { readRecords } from "../text/records.ts";
import { NUMBER_KINDS } from "../values/local-number.ts";
import type { Detected } from "./detect.ts";
import type { Search } from "./header.ts";
import { csvRules } from "./tokenizer.ts";

const SAMPLE_BYTES = 1024 * 1024;
const GROUPED = /^\s*[+-]?[1-9]\d{0,2}(\.\d{3})+\s*$/;
const FRACTION = /^\s*[+-]?\d*\.\d+\s*$/;

export function nullWordAdvice(word: string): string {
  return `if it means null, ${howToSet("source", "null_format", word)}; if it is text, give null_format='' in the same way`;
}

/** Throws `OptionsError` if the first records need an option that the job has not set. `byteReader` skips plain records. */
export async function refuseAmbiguous(
  { dialect, names, firstDataLine }: Detected,
  search: Search,
  byteReader?: ByteReader,
): Promise<void> {
  const { input, options, target } = search;
  const declared = declaredColumns(options);
  const all = names ?? namesOf(declared ?? []);
  const chosen = options.read_columns ?? namesOf(declared ?? textColumns(all));
  const isRead = (index: number): boolean => indexOfName(all[index] ?? "", chosen) >= 0;
  // Where the comma is the decimal separator, it does not separate fields.
  const isSettled =
    dialect.delimiter === "," || options.decimal_separator || options.thousands_separator || options.written_by;
  const typed = isSettled ? [] : (options.schema?.columns ?? target?.columns ?? []);
  // A later step may parse any column that looks like numbers.
  const isUntyped = !isSettled && !options.schema && search.hidesTarget;
  const candidates = all.flatMap((name, index) => {
    const kind = typed[indexOfName(name, namesOf(typed))]?.type.kind ?? "string";
    return isRead(index) && (isUntyped || NUMBER_KINDS.includes(kind)) ? { name, index, values: [] as string[] } : [];
  });
  const rules = {
    ...csvRules({ dialect, firstLine: firstDataLine }),
    byteReader: candidates.length > 0 ? undefined : byteReader,
  };
  for await (const { records, end } of readRecords(input, options, rules)) {
    for (const { fields, doubtful, line } of records) {
      const word = fields[doubtful?.find(isRead) ?? -1];
      const message = `Line ${line} of "${input.name}" has an unquoted ${word}, which may be null or text.`;
      if (word) throw optionError("null_format", message, `${nullWordAdvice(word).replace("if", "If")}.`);
      for (const { index, values } of candidates) if (typeof fields[index] === "string") values.push(fields[index]);
    }
    // A pipe may send its next rows much later, and the job must not wait for those.
    if (end.offset > SAMPLE_BYTES || input.isReadOnce) break;
  }

  const isNumber = (text: string): boolean =>
    /^\s*[+-]?\d*\s*$/.test(text) || GROUPED.test(text) || FRACTION.test(text);
  const numbers = candidates.filter(({ values }) => !isUntyped || values.every(isNumber));
  if (numbers.some(({ values }) => values.some((text) => FRACTION.test(text) && !GROUPED.test(text)))) return;
  for (const { name, values } of numbers) {
    const grouped = values.find((text) => GROUPED.test(text));
    // A database writes a decimal with three places in the same way, but then every value has a point.
    if (!grouped || (dialect.delimiter !== ";" && values.every((text) => text.includes(".")))) continue;
    throw optionError(
      "decimal_separator",
      `In the column "${name}" of "${input.name}", ${grouped} may be a fraction or ${grouped.replaceAll(".", "")}.`,
      `For a fraction, ${howToSet("source", "decimal_separator", ".")}. Otherwise give decimal_separator=, and thousands_separator=. in the same way${isUntyped ? ", with a schema" : ""}.`,
    );
  }
}
