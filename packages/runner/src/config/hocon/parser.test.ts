import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectJob } from "../../index.ts";

const text = fc.string({ unit: "binary", maxLength: 10 }).filter((value) => !/[$]|:\/\/|[?&;]/.test(value));
const gap = fc.constantFrom("", " ", "\t", "\n", "\r\n", " # note\n", " // note\n");
const separator = fc.constantFrom(",", "\n", ",\n", "\r\n", " # note\n");

/** A value as its JSON, without spaces, and in one of the many ways to write it. */
const { block } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.stringMatching(/^-?(0|[1-9]\d{0,25})(\.\d{1,20})?([eE][+-]?\d{1,3})?$/).map((json) => ({ json, written: json })),
    fc.constantFrom("true", "false", "null").map((json) => ({ json, written: json })),
    text.map((value) => ({ json: JSON.stringify(value), written: JSON.stringify(value) })),
    text
      .filter((value) => !/["\r]/.test(value))
      .map((value) => ({ json: JSON.stringify(value), written: `"""${value}"""` })),
    fc
      .stringMatching(/^w[a-z.\-_/]{0,4}z( {1,2}[a-z]+)?$/)
      .filter((value) => !value.includes("//"))
      .map((value) => ({ json: JSON.stringify(value), written: value })),
    fc.tuple(fc.array(tie("value"), { maxLength: 3 }), gap, separator).map(([items, before, between]) => ({
      json: `[${items.map(({ json }) => json)}]`,
      written: `[${before}${items.map(({ written }) => written).join(between)}${before}]`,
    })),
    tie("block"),
  ),
  block: fc
    .tuple(
      fc.uniqueArray(
        fc.tuple(
          fc.constantFrom("a", "b.c", "10", "2", "d e", "__proto__"),
          fc.boolean(),
          fc.constantFrom("=", ":", " = "),
          tie("value"),
        ),
        { selector: ([key]) => key, maxLength: 4 },
      ),
      gap,
      separator,
    )
    .map(([fields, before, between]) => ({
      json: `{${fields.map(([key, , , { json }]) => `"${key}":${json}`)}}`,
      written: `{${before}${fields.map(([key, isQuoted, sign, { written }]) => (isQuoted ? `"${key}"` : key) + sign + written).join(between)}${before}}`,
    })),
}));

/** Strings in one spelling, and everything else as it stands, in its order. */
const tokens = (json) =>
  json
    .match(/"(?:[^"\\]|\\.)*"|[^\s"{}[\]:,]+|[{}[\]:,]/gs)
    .map((token) => (token[0] === '"' ? JSON.stringify(JSON.parse(token)) : token));

test.each([
  ["in place", (written) => `source { A { v = ${written} } }`],
  ["through a substitution", (written) => `source { A { v = \${later} } }\nlater = ${written}`],
  ["merged with itself", (written) => `source { A { v ${written}\nv = \${?absent} ${written} } }`],
])("any value keeps its keys' order and its digits %s, however it is written", (_, jobWith) => {
  const property = fc.property(block, ({ json, written }) => {
    const inspected = inspectJob({ text: `${jobWith(written)}\nsink { B {} }` }, { environment: {} });
    const expected = `{"env":{},"source":[{"plugin_name":"A","v":${json}}],"transform":[],"sink":[{"plugin_name":"B"}]}`;
    expect(tokens(inspected)).toEqual(tokens(expected));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
