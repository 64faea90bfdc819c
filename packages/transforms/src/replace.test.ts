import { expect, test } from "vitest";
import { apply, tableOf } from "./harness.fixture.ts";
import { replaceTransform } from "./index.ts";

const replace = (text, options) =>
  apply(replaceTransform, { replace_field: "s", ...options }, tableOf({ s: "string" }), [[text], [null]]);

test.each([
  ["a.b.c", ".", "$&", "a$&b$&c", { is_regex: false, replace_first: true }],
  ["a1b22", "\\d+", "#", "a#b#"],
  ["a1b22", "\\d+", "#", "a#b22", { replace_first: true }],
  ["ab", "(a)(?<two>b)", "${two}$1$0\\$1$10", "baab$1a0"],
  ["Ab", "(?i)a", "x", "xb"],
  ["a-b_c@é", "[\\p{Alpha}\\-]\\_|\\@\\p{L}", "", "a-c"],
  ["1+1.", "\\Q+1.\\E", "", "1"],
  ["a\u00a0b c", "\\s", "_", "a\u00a0b_c"],
  ["ab\n", "b$", "", "a\n"],
  ["a\na]", "(?m)\\Aa|a]\\z", "x", "x\nx"],
  ["😀", ".", "x", "x"],
])("in %j, %j is replaced by %j as in Java", async (text, pattern, replacement, expected, more = {}) => {
  expect((await replace(text, { pattern, replacement, is_regex: true, ...more })).rows).toEqual([[expected], [null]]);
});

test.each([
  ["a++", "", "cannot be used"],
  ["[a-z&&[^b]]", "", "class inside a class"],
  ["\\h", "", "cannot be used"],
  ["(a)", "$2", '"$2" in the replacement is not a group'],
  ["a", "5 $", '"$" in the replacement is not a group'],
])("the pattern %j with %j is refused rather than misread", async (pattern, replacement, message) => {
  expect((await replace("a", { pattern, replacement, is_regex: true })).error).toContain(message);
});
