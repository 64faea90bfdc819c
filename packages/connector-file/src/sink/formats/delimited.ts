import { isValueError, textWriter, type Value, ValueError } from "@outfall/connector-api";
import { optionError } from "../../options/option-error.ts";
import { loadPatterns } from "../../spelling/date-pattern.ts";
import { ALL_NULL_MARK, type Dialect, dialectOf } from "../../spelling/dialect.ts";
import type { FileSinkOptions } from "../config.ts";
import { encodeCells, type OutputColumn, type OutputFormat } from "../format.ts";
import { lineFiles, loadCharset } from "./lines.ts";

/** As a part of the pattern for special characters, this would be tried at each of them. */
const BLANK_OR_MARKED = /^(?:\ufeff|\s*$)/;
const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

export async function delimited(
  options: FileSinkOptions,
  columns: readonly OutputColumn[],
): Promise<OutputFormat<string>> {
  const dialect = dialectOf(options);
  const { delimiter, quote, nullText } = dialect;
  const patterns = await loadPatterns(options, "write");
  const charset = await loadCharset(options.encoding);
  const protect = fieldProtector(dialect);
  const writeText = (text: string): string =>
    protect(charset.check(options.escape_formulas && FORMULA_START.test(text) ? `'${text}` : text));

  const encoders = columns.map(({ type }): ((value: Value) => string) => {
    if (type.kind === "string") return (value) => (value === null ? nullText : writeText(value as string));
    const format = patterns[type.kind]?.format ?? textWriter(type);
    return (value) => (value === null ? nullText : protect(charset.check(format(value))));
  });
  const blankLine = columns.map(() => nullText).join(delimiter);
  // A reader would take a bare space at the start of a name for a part of the delimiter.
  const writeName = (name: string): string => writeText(name).replace(/^ .*/s, (bare) => quote + bare + quote);
  const header = options.enable_header_write ? headerOf(columns, writeName, delimiter) : undefined;
  return {
    ...lineFiles(options, charset, options.file_format_type === "csv" ? "csv" : "txt", header),
    encode(row) {
      const line = encodeCells(row, columns, encoders).join(delimiter);
      return nullText === "" && line === blankLine ? ALL_NULL_MARK + line : line;
    },
  };
}

function headerOf(columns: readonly OutputColumn[], writeText: (text: string) => string, delimiter: string): string {
  try {
    return columns.map(({ name }) => writeText(name)).join(delimiter);
  } catch (error) {
    if (!isValueError(error)) throw error;
    throw optionError("enable_header_write", `The header cannot be written: ${error.message}.`, "Rename the column.");
  }
}

/** Quotes a field that would otherwise be read as something else: as several, as null, or as a blank line. */
function fieldProtector({ delimiter, quote, nullText }: Dialect): (text: string) => string {
  // A part of a longer delimiter could join up with the real one beside it.
  const special = [...delimiter, ...quote]
    .map((character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)
    .join("");
  const unsafe = new RegExp(`[\\r\\n${special}]`, "u");
  return (text) => {
    if (!unsafe.test(text) && !BLANK_OR_MARKED.test(text) && text !== nullText && text !== ALL_NULL_MARK) return text;
    if (quote === "") throw new ValueError('this text needs quotes to be read back, and "quote_char" is empty');
    return quote + text.split(quote).join(quote + quote) + quote;
  };
}
