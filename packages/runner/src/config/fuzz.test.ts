import { join } from "node:path";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InvalidJobError, inspectJob } from "../index.ts";
import { folderWith } from "../plugins.fixture.ts";

// By default a fixed number of inputs. With OUTFALL_FUZZ_SECONDS, as many as that time allows.
const SECONDS = Number(process.env.OUTFALL_FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.OUTFALL_SEED ?? 1);
/** It only ends an input that hangs. */
const HANG_MS = 30_000;

const INCLUDED = {
  "plain.conf": "a = 1, b { c = ${a} }",
  "loop.conf": 'include "back.conf"',
  "back.conf": 'x { include "loop" }',
  "twice.conf": 'include "plain.conf"\ninclude "plain.conf"',
};
const PIECES = [
  ...["{", "}", "[", "]", "=", ":", "+=", ",", "\n", "\r\n", " ", "\t", '"', '"""', "\\", "\\u00", "#", "//", "/", "."],
  ...["${", "${?", "${a}", "${a.b}", "${?b}", "${list}", "${a:x}", "${table_name}", "${source}", "${__proto__}", "$"],
  ...["include ", "required(", "file(", ")", ...Object.keys(INCLUDED).map((name) => `include "${name}"\n`)],
  ...[
    "a",
    "b",
    "env",
    "source",
    "sink",
    "plugin_name",
    "__proto__",
    "constructor",
    "null",
    "true",
    "-1e+9",
    "1.",
    "10",
  ],
  ...["\0", "\ufeff", "\u2028", "\u00a0", "\ud800", "😀"],
];

const key = fc.constantFrom("a", "b", "c", "a.b", '"a"', '""', "10", "__proto__", "plugin_name");
const { block } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    {
      arbitrary: fc.constantFrom(
        "1",
        "x y",
        '"s${a}"',
        '"""t"""',
        "null",
        "${a}",
        "${b}",
        "${?c}",
        "${a.b}",
        "${?a}",
        "${list}",
      ),
      weight: 8,
    },
    fc.array(tie("value"), { maxLength: 3 }).map((items) => `[${items}]`),
    tie("block").map((fields) => `{${fields}}`),
    fc.constantFrom("${a}", "[1]", "{ z = 1 }", "${?c}").chain((head) => tie("value").map((tail) => `${head} ${tail}`)),
  ),
  block: fc
    .array(fc.tuple(key, fc.constantFrom("=", "=", "=", "=", ":", ":", ":", "+="), tie("value")), { maxLength: 4 })
    .map((fields) => fields.map((field) => field.join(" ")).join("\n")),
}));
const job = fc
  .tuple(block, block, block)
  .map(([top, source, sink]) => `a = 1, b = 2\n${top}\nsource { A { ${source} } }\nsink { B { ${sink} } }`);

const edit = fc.record({
  at: fc.nat(),
  cut: fc.oneof(fc.constant(0), fc.nat(6)),
  pieces: fc.array(fc.constantFrom(...PIECES), { maxLength: 4 }),
  copies: fc.oneof(
    { arbitrary: fc.constant(1), weight: 60 },
    { arbitrary: fc.constantFrom(70, 5000, 100_000), weight: 1 },
  ),
});
const applyEdit = (text, { at, cut, pieces, copies }) => {
  const start = at % (text.length + 1);
  return text.slice(0, start) + pieces.join("").repeat(copies) + text.slice(start + cut);
};
const inputs = fc.oneof(
  { arbitrary: job, weight: 4 },
  {
    arbitrary: fc.tuple(job, fc.array(edit, { maxLength: 3 })).map(([text, edits]) => edits.reduce(applyEdit, text)),
    weight: 8,
  },
  { arbitrary: fc.array(edit, { maxLength: 12 }).map((edits) => edits.reduce(applyEdit, "")), weight: 2 },
  { arbitrary: fc.uint8Array({ maxLength: 64 }), weight: 1 },
);

test("any input is read or refused with a place, without a crash or a hang", {
  timeout: (SECONDS + 120) * 1000,
}, () => {
  const name = join(folderWith(INCLUDED), "job.conf");
  const options = { variables: { list: "[1, [2]]" }, environment: {}, onWarning() {} };
  const outcomes = { read: 0, refused: 0, slowestMs: 0 };
  const sandbox = {};
  const property = fc.property(fc.noBias(inputs), (text) => {
    const startedAt = performance.now();
    try {
      sandbox.read = () => inspectJob({ text, name }, options);
      JSON.parse(runInNewContext("read()", sandbox, { timeout: HANG_MS }));
      outcomes.read++;
    } catch (error) {
      if (!(error instanceof InvalidJobError)) throw error;
      expect(
        error.problems.filter(({ line, column, suggestion }) => !(line >= 1 && column >= 1 && suggestion)),
      ).toEqual([]);
      outcomes.refused++;
    }
    outcomes.slowestMs = Math.max(outcomes.slowestMs, Math.round(performance.now() - startedAt));
  });
  const length =
    SECONDS > 0 ? { numRuns: Number.POSITIVE_INFINITY, interruptAfterTimeLimit: SECONDS * 1000 } : { numRuns: 1500 };
  fc.assert(property, { seed: SEED, endOnFailure: true, ...length });

  if (SECONDS > 0) console.log(outcomes);
  expect(Math.min(outcomes.read, outcomes.refused)).toBeGreaterThan(50);
});
