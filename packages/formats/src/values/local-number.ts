import { type DataType, optionError, ValueError } from "@outfall/connector-api";
import type { ReadOptions } from "../core/options.ts";

export const NUMBER_KINDS: readonly DataType["kind"][] = [
  "tinyint",
  "smallint",
  "int",
  "bigint",
  "float",
  "double",
  "decimal",
];

/** Spreadsheets write these separators as a no-break space and as a curly apostrophe. */
const GROUP_PATTERNS: Readonly<Record<string, string>> = { " ": "[ \u00a0\u202f]", "'": "['’]" };

/**
 * Returns a function that rewrites a number such as 1.234,56 as 1234.56, or nothing if the options name no separator.
 * The function throws `ValueError` for digits that are grouped wrongly, because the options may not fit the file.
 */
export function localNumberReader(options: ReadOptions): ((text: string) => string) | undefined {
  const { decimal_separator: point = ".", thousands_separator: separator } = options;
  if (point === "." && separator === undefined) return undefined;
  if (point === separator) {
    const message = `"${point}" cannot separate both the thousands and the fraction.`;
    throw optionError(
      "thousands_separator",
      message,
      'For 1.234,56 set decimal_separator = "," and thousands_separator = ".".',
    );
  }
  const group = separator && (GROUP_PATTERNS[separator] ?? `[${separator}]`);
  // In India, the groups before the last have two digits.
  const whole = group ? `[1-9]\\d{0,2}(?:${group}\\d{2,3})*${group}\\d{3}|\\d*` : "\\d*";
  const number = new RegExp(`^([+-]?)(${whole})(?:[${point}](\\d*))?(e[+-]?\\d+)?$`, "i");
  const example = `1${separator ?? ""}234${point}56`;
  return (text) => {
    if (!/\d/.test(text)) return text;
    const [, sign, digits, fraction, exponent = ""] = number.exec(text.trim()) ?? [];
    if (digits === undefined) throw new ValueError(`expected a number such as ${example}`);
    return `${sign}${digits.replace(/\D/g, "")}${fraction === undefined ? "" : `.${fraction}`}${exponent}`;
  };
}
