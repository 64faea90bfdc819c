import { isValueError, optionError, type Value, ValueError } from "@outfall/connector-api";
import { textWriter } from "@outfall/connector-api/values";
import type { WriteOptions } from "../core/options.ts";
import type { OutputColumn, OutputFormat, Tally } from "../core/output.ts";
import { loadCharsetEncoder } from "../text/charset.ts";
import { lineOutput } from "../text/line-output.ts";
import { loadPatterns } from "../values/date-pattern.ts";
import { instantTextWriter, isInstant } from "../values/instants.ts";
import { ALL_NULL_MARK, type Dialect, dialectOf, NULL_WORDS, replaceQuotes } from "./dialect.ts";
import { CsvLineWriter, type FieldColumn } from "./line-writer.ts";

/** A separate pattern for speed: inside the pattern for special characters, it would be tried at every character. */
const BLANK_OR_MARKED = /^(?:\ufeff|\s*$)/;
const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** Leaves out a number with a sign, and a sign alone. */
const FORMULA = /^\s*(?:[=@＝＠]|[+\-＋－](?![\d./]*$))/;

export async function csvOutput(
  options: WriteOptions,
  columns: readonly OutputColumn[],
  tally: Tally,
): Promise<OutputFormat> {
  const dialect = dialectOf(options);
  const { delimiter, quote } = dialect;
  const patterns = await loadPatterns(options, "write");
  const charset = await loadCharsetEncoder(options.encoding);
  const quoteIfNeeded = fieldQuoter(dialect);
  const writeText = (text: string): string =>
    quoteIfNeeded(charset.check(options.escape_formulas && FORMULA_START.test(text) ? `'${text}` : text));
  const writeValue = (text: string): string => {
    if (!options.escape_formulas && FORMULA.test(text)) tally.countFormulas?.(1);
    return writeText(text);
  };

  const encoders = columns.map(({ type }): ((value: Value) => string) => {
    if (type.kind === "string") return (value) => writeValue(value as string);
    const format = patterns[type.kind]?.format ?? (options.mark_instants ? instantTextWriter(type) : textWriter(type));
    return (value) => quoteIfNeeded(charset.check(format(value)));
  });
  // A name that starts with a space is quoted. Otherwise the reader would take ", " for the delimiter.
  const writeName = (name: string): string => writeText(name).replace(/^ .*/s, (bare) => quote + bare + quote);
  const header = options.enable_header_write ? headerOf(columns, writeName, delimiter) : undefined;
  const fields = columns.map((column, index) => ({
    ...column,
    encode: encoders[index] as FieldColumn["encode"],
    hasPattern: patterns[column.type.kind] !== undefined,
    endsInZ: options.mark_instants && isInstant(column.type),
  }));
  const writer = new CsvLineWriter(fields, dialect, options);
  const extension = options.file_format_type === "csv" ? "csv" : "txt";
  return lineOutput(options, charset, extension, (batch) => writer.open(batch), header);
}

function headerOf(columns: readonly OutputColumn[], writeText: (text: string) => string, delimiter: string): string {
  try {
    return columns.map(({ name }) => writeText(name)).join(delimiter);
  } catch (error) {
    if (!isValueError(error)) throw error;
    throw optionError("enable_header_write", `The header cannot be written: ${error.message}.`, "Rename the column.");
  }
}

/** Quotes a field that would otherwise be read as several fields, as null, or as a blank line. */
function fieldQuoter({ delimiter, quote, nullText }: Dialect): (text: string) => string {
  // Each character of a longer delimiter is special: "a|" followed by the delimiter "||" would be cut too early.
  const special = [...delimiter, ...quote].map((char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
  const unsafe = new RegExp(`[\\r\\n${special.join("")}]`, "u");
  const isNullWord = (text: string): boolean => (quote === "" ? text === ALL_NULL_MARK : NULL_WORDS.includes(text));
  return (text) => {
    if (!unsafe.test(text) && !BLANK_OR_MARKED.test(text) && text !== nullText && !isNullWord(text)) return text;
    if (quote === "") throw new ValueError('this text needs quotes to be read back, and "quote_char" is empty');
    return quote + replaceQuotes(text, quote, quote + quote) + quote;
  };
}
