import { defineOptions, defineSource, z } from "@outfall/connector-api";
import { expect, test } from "vitest";
import { sourceChecks, testSource } from "../index.ts";

const fixture = { createInput: () => ({ options: { count: 3 }, rows: [[2], [1], [0]] }) };

function countingSource({
  event = () => ({}),
  start = (position) => position,
  count = z.int().describe("Rows."),
} = {}) {
  return defineSource({
    name: "Counting",
    description: "",
    options: defineOptions({ count }),
    plan: () => ({
      tables: [{ columns: [{ name: "n", type: { kind: "int" } }] }],
      splits: [{ id: "all", data: null }],
    }),
    createReader: (options) => ({
      async *read(_, position = 0) {
        for (let n = start(position); n < options.count; n++) {
          yield { type: "rows", tableId: "", batch: { rows: [[n]] }, position: n + 1, ...event(n) };
        }
      },
    }),
  });
}

testSource(countingSource(), fixture);

test.each([
  ["ignores its position", { start: () => 0 }, /does not resume after event 1/],
  ["repeats a row when it resumes", { event: (n) => ({ position: n }) }, /does not resume after event 1/],
  ["has a position that is not JSON", { event: () => ({ position: new Map() }) }, /a position must be JSON/],
  ["loses a row", { start: (position) => position || 1 }, /^reads every row once/],
  ["gives a value in the wrong form", { event: (n) => ({ batch: { rows: [[String(n)]] } }) }, /a row does not fit/],
  ["parts an update", { event: (n) => ({ batch: { rows: [[n]], kinds: ["UPDATE_BEFORE"] } }) }, /are not adjacent/],
  ["does not describe an option", { count: z.int() }, /"count" has no description/],
])("a source that %s fails", async (_, flaw, expected) => {
  const failures = [];
  for (const { name, run } of sourceChecks(countingSource(flaw), fixture)) {
    await run().catch((error) => failures.push(`${name}: ${error.message}`));
  }
  expect(failures).toContainEqual(expect.stringMatching(expected));
});
