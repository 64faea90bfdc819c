import { messageOf, type Row, ValueError } from "@outfall/connector-api";
import { fromJavaReplacement, javaPattern } from "../../syntax/java-pattern.ts";
import { BOOLEAN, type Expression, prepared, STRING } from "../values/expression.ts";
import { argumentsOf, type SqlFunctions } from "./definition.ts";

type Text = string | null;

const FLAGS: Readonly<Record<string, string>> = { i: "i", c: "", n: "s", m: "m" };

/** Returns nothing if the pattern is null. */
function compile(written: Text, letters?: Text): RegExp | undefined {
  let flags = "";
  for (const letter of letters ?? "") {
    if (FLAGS[letter] === undefined) throw new ValueError(`the flag "${letter}" is not one of i, c, n and m`);
    flags = letter === "c" ? flags.replaceAll("i", "") : flags + FLAGS[letter];
  }
  if (written === null) return undefined;
  const [own = "", ownFlags = ""] = /^\(\?([imsu]+)\)/.exec(written) ?? [];
  return explained(() => javaPattern(flags ? `(?${flags}${ownFlags})${written.slice(own.length)}` : written));
}

function explained<T>(translate: () => T): T {
  try {
    return translate();
  } catch (cause) {
    throw new ValueError(messageOf(cause).replace(/^Invalid regular expression: .*: /s, "in the regular expression: "));
  }
}

function patternOf(pattern: Expression, flags?: Expression): (row: Row) => RegExp | undefined {
  return prepared(flags ? [pattern, flags] : [pattern], compile);
}

function findMatch(text: string, pattern: RegExp, start: number, occurrence: number): RegExpExecArray | undefined {
  // `matchAll` starts at `lastIndex`, and leaves it unchanged.
  pattern.lastIndex = Math.max(0, start - 1);
  let count = 0;
  for (const match of text.matchAll(pattern)) if (++count >= occurrence) return match;
  return undefined;
}

export const REGULAR_EXPRESSIONS: SqlFunctions = {
  REGEXP_LIKE(call) {
    const [input, pattern, flags] = argumentsOf(call, ["text", "text", "text?"]);
    const patternFor = patternOf(pattern, flags);
    const evaluate = (row: Row): boolean | null => {
      const [text, regex] = [input.evaluate(row) as Text, patternFor(row)];
      return text === null || !regex ? null : text.search(regex) >= 0;
    };
    return { type: BOOLEAN, evaluate };
  },

  REGEXP_REPLACE(call) {
    const [input, ...rest] = argumentsOf(call, ["text", "text", "text", "text?"]);
    const replacerFor = prepared(rest, (pattern: Text, replacement: Text, flags?: Text) => {
      const regex = compile(pattern, flags);
      if (!regex || replacement === null) return undefined;
      const template = explained(() => fromJavaReplacement(replacement, regex));
      return (text: string) => text.replace(regex, template);
    });
    const evaluate = (row: Row): Text => {
      const text = input.evaluate(row) as Text;
      return text === null ? null : (replacerFor(row)?.(text) ?? null);
    };
    return { type: STRING, evaluate };
  },

  REGEXP_SUBSTR(call) {
    const parameters = ["text", "text", "count?", "count?", "text?", "count?"] as const;
    const [input, pattern, start, occurrence, flags, group] = argumentsOf(call, parameters);
    const patternFor = patternOf(pattern, flags);
    const evaluate = (row: Row): Text => {
      const numberOf = (arg: Expression | undefined, usual: number): number => (arg?.evaluate(row) as number) ?? usual;
      const [text, regex, index] = [input.evaluate(row) as Text, patternFor(row), numberOf(group, 0)];
      const match =
        text === null || !regex ? null : findMatch(text, regex, numberOf(start, 1), numberOf(occurrence, 1));
      if (match && !(index in match)) throw new ValueError(`the regular expression has no group ${index}`);
      return match?.[index] ?? null;
    };
    return { type: STRING, evaluate };
  },
};
