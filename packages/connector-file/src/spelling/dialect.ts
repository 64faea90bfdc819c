import { optionError } from "../options/option-error.ts";
import type { TextOptions } from "../options/shapes.ts";

export interface Dialect {
  readonly delimiter: string;
  /** Empty when fields are never quoted. */
  readonly quote: string;
  readonly nullText: string;
  /** For a file that escapes with backslashes, rather than by doubling quotes. */
  readonly writtenBy?: "cqlsh" | "dsbulk";
}

/**
 * A row of nulls would be a line of bare delimiters, which is how a spreadsheet saves a blank row. Those are skipped,
 * so such a row has this in its first field.
 */
export const ALL_NULL_MARK = "\\N";

export function dialectOf(
  options: TextOptions & { file_format_type: string; written_by?: Dialect["writtenBy"] },
): Dialect {
  const delimiter = options.field_delimiter ?? (options.file_format_type === "text" ? "\u0001" : ",");
  const { quote_char: quote, null_format: nullText } = options;
  if (quote !== "" && (delimiter.includes(quote) || /\s/.test(quote))) {
    throw optionError("quote_char", "The quote cannot be a space or a part of the delimiter.", "Use another.");
  }
  if (nullText.includes(delimiter) || /[\r\n]/.test(nullText) || (quote !== "" && nullText.startsWith(quote))) {
    throw optionError(
      "null_format",
      "This text for null cannot stand in a field by itself.",
      'Use one such as "\\\\N".',
    );
  }
  return { delimiter, quote, nullText, writtenBy: options.written_by };
}
