import { messageOf, z } from "@outfall/connector-api";
import { addProblem } from "@outfall/connector-api/options";

// SeaTunnel uses Java's regular expressions. JavaScript's Unicode mode reads nearly all of them in the same way, and
// rejects syntax that it does not know. This file translates the common constructs that JavaScript writes differently.

const LEADING_FLAGS = /^\(\?([imsu]+)\)/;
const TOKEN = /\\Q.*?(?:\\E|$)|\\[pP]\{\w+\}|\\.|\(\?|&&|./gsu;
const REFERENCE = /\\(.)|\$\{(\w+)\}|\$(\d+)|[\\$]/gs;
const WHITE_SPACE = " \\t\\n\\v\\f\\r";
/** Java's classes of these names are ASCII only. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  Lower: "a-z",
  Upper: "A-Z",
  Alpha: "a-zA-Z",
  Digit: "0-9",
  Alnum: "a-zA-Z0-9",
  XDigit: "0-9a-fA-F",
  Punct: "!-\\/:-@\\[-`{-~",
  Blank: " \\t",
  Space: WHITE_SPACE,
  ASCII: "\\0-\\x7f",
};
const OUTSIDE_A_CLASS: Readonly<Record<string, string>> = {
  "\\A": "(?<![^])",
  "\\z": "(?![^])",
  "\\S": `[^${WHITE_SPACE}]`,
  "]": "\\]",
};

/** Returns a global pattern or, with `whole`, a pattern that must match the whole text. Throws `SyntaxError`. */
export function javaPattern(written: string, { whole = false } = {}): RegExp {
  const [head = "", flags = ""] = LEADING_FLAGS.exec(written) ?? [];
  let isInClass = false;
  const source = written.slice(head.length).replace(TOKEN, (token) => {
    if (isInClass && (token === "[" || token === "&&"))
      throw new SyntaxError("a class inside a class is not supported");
    const translated = translate(token, isInClass, flags.includes("m"));
    if (token === "[" || token === "]") isInClass = token === "[";
    return translated;
  });
  const allFlags = [...new Set(`${flags}u`)].join("");
  // The pattern is first compiled without the anchors, so that an unbalanced bracket as in "a)|(b" is an error.
  const pattern = new RegExp(source, `${allFlags}g`);
  return whole ? new RegExp(`(?<![^])(?:${source})(?![^])`, allFlags) : pattern;
}

function translate(token: string, isInClass: boolean, isMultiline: boolean): string {
  if (token.startsWith("\\Q")) return literally(token.slice(2).replace(/\\E$/, ""));
  if (/^\\[^a-zA-Z0-9]$/u.test(token)) return literally(token.slice(1));
  const members =
    token === "\\s" ? WHITE_SPACE : token.startsWith("\\p{") ? POSIX_CLASSES[token.slice(3, -1)] : undefined;
  if (typeof members === "string") return isInClass ? members : `[${members}]`;
  if (isInClass) return token;
  // Java's `$` also matches before a line break at the very end.
  if (token === "$" && !isMultiline) return "(?=(?:\\r\\n|[\\r\\n])?$)";
  return OUTSIDE_A_CLASS[token] ?? token;
}

function literally(text: string): string {
  return [...text].map((character) => `\\u{${character.codePointAt(0)?.toString(16)}}`).join("");
}

export function patternProblem(error: unknown): { message: string; suggestion: string } {
  return {
    message: `The regular expression cannot be used: ${messageOf(error).replace(/^Invalid regular expression: .*: /s, "")}.`,
    suggestion: "Correct it. To match a special character literally, put \\\\ before it.",
  };
}

export function javaPatternOption(use: { whole?: boolean } = {}): z.ZodType<RegExp, string> {
  return z.string().transform((written, context) => {
    try {
      return javaPattern(written, use);
    } catch (error) {
      addProblem(context, { path: [], ...patternProblem(error) });
      return z.NEVER;
    }
  });
}

/**
 * Translates a replacement for `String.replace`. Throws `SyntaxError`.
 * In Java, a backslash escapes, `$0` is the whole match, and `$12` means `$1` and "2" if there is no group 12.
 */
export function fromJavaReplacement(written: string, regex: RegExp): string {
  const { length, groups = {} } = new RegExp(`${regex.source}|`, regex.flags).exec("") as RegExpExecArray;
  return written.replace(REFERENCE, (reference, escaped?: string, name?: string, digits = "") => {
    if (escaped !== undefined) return escaped === "$" ? "$$" : escaped;
    if (name !== undefined && name in groups) return `$<${name}>`;
    const number = [digits.slice(0, 2), digits.slice(0, 1)].find((start) => start !== "" && Number(start) < length);
    if (number !== undefined)
      return (Number(number) === 0 ? "$&" : `$${number.padStart(2, "0")}`) + digits.slice(number.length);
    throw new SyntaxError(`"${reference}" in the replacement is not a group of the pattern`);
  });
}
