import { readFileSync } from "node:fs";
import { formatDecimal, parseDecimal } from "@outfall/connector-api/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FUNCTIONS } from "./compiler.ts";
import { evaluate } from "./evaluate.fixture.ts";
import { EXPRESSIONS } from "./expressions.fixture.ts";
import { add, divide, multiply, remainder, subtract } from "./values/decimal.ts";

const PAGE = readFileSync(new URL("../../../../docs/reference/sql.md", import.meta.url), "utf8");
const NAMES = [...FUNCTIONS.keys()].filter((name) => /^[A-Z_0-9]+$/.test(name));

test("each expression has its recorded result", async () => {
  const results = [];
  for (const { expression } of EXPRESSIONS) results.push(`${expression}: ${await evaluate(expression)}`);
  expect(results).toEqual(EXPRESSIONS.map(({ expression, result }) => `${expression}: ${result}`));
});

test("every function is in the manual, and in the recorded expressions", () => {
  const recorded = EXPRESSIONS.map(({ expression }) => expression).join("\n");
  expect(NAMES.filter((name) => !new RegExp(`\\b${name}\\b`).test(PAGE))).toEqual([]);
  expect(NAMES.filter((name) => !new RegExp(`\\b${name}\\b`, "i").test(recorded))).toEqual(["TIMEUUID"]);
});

test("the manual lists every difference from SeaTunnel", () => {
  const differences = new Set(EXPRESSIONS.map(({ difference }) => difference).filter(Boolean));
  expect([...differences].filter((name) => !PAGE.includes(`\n| ${name} |`))).toEqual([]);
});

test.each([
  ["r.tags['k']", "INT [2]"],
  ["trim(leading 'H' from s)", "STRING [ello World]"],
  ["position('W' in s)", "INT [7]"],
  ["date '2031-04-05'", "DATE [2031-04-05]"],
  ["'7'::int + 1", "INT [8]"],
  ["X'00ff'", "BYTES [00ff]"],
  ["cast('1' as decimal) / 3", "Decimal [0.333333333333333334]"],
  ["cast('1' as decimal) / 4", "Decimal [0.25]"],
  ["cast('1e999999999' as decimal) + 1", "error"],
  ["repeat(s, imax)", "error"],
  ["where '50%' like '50!%' escape '!'", "INT [1]"],
  ["where '500' like '50\\%'", "no row"],
  ["where repeat('a', 5000) like '%a%a%a%a%a%a%a%a%b'", "no row"],
  ["concat('\"); process.exit(1); (\"', '${x}')", 'STRING ["); process.exit(1); ("${x}]'],
])("%s gives %s", async (expression, result) => {
  expect(await evaluate(expression)).toBe(result);
});

test("decimal arithmetic obeys its laws", () => {
  const decimal = fc.record({ unscaled: fc.bigInt(), scale: fc.integer({ min: -5, max: 40 }) });
  const isZero = ({ unscaled }) => unscaled === 0n;
  fc.assert(
    fc.property(decimal, decimal, (a, b) => {
      fc.pre(!isZero(b));
      expect(parseDecimal(formatDecimal(a))).toEqual({ ...a });
      expect(isZero(subtract(subtract(add(a, b), b), a))).toBe(true);
      expect(divide(multiply(a, b), b, a.scale, "UP")).toEqual({ ...a });
      expect(isZero(subtract(add(multiply(divide(a, b, 0, "DOWN"), b), remainder(a, b)), a))).toBe(true);
    }),
    { seed: 1 },
  );
});
