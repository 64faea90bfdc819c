import { expect, test } from "vitest";
import { apply, tableOf } from "./harness.fixture.ts";
import { splitTransform } from "./index.ts";

test.each([
  ["a b c d", " ", ["a", "b", "c d"]],
  ["a", " ", ["a", null, null]],
  [",a,", ",", ["", "a", ""]],
  ["a|b", "\\|", ["a", "b", null]],
  ["a1b22c", "(\\d)+", ["a", "b", "c"]],
  ["abcd", "", ["a", "b", "cd"]],
  [null, " ", [null, null, null]],
])("%j is split at %j as in Java", async (text, separator, parts) => {
  const options = { split_field: "s", separator, output_fields: ["x", "y", "z"] };
  expect((await apply(splitTransform, options, tableOf({ s: "string" }), [[text]])).rows).toEqual([[text, ...parts]]);
});
