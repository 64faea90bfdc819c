import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { failureOf, readText } from "../harness.fixture.ts";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.parquet`, import.meta.url));
const PARQUET = { file_format_type: "parquet" };

test.each(["zstd", "int96"])("pyarrow's %s file gives exact values", async (name) => {
  const expected = {
    id: 9007199254740993n,
    tiny: -128,
    unsigned: 4294967295n,
    huge: "18446744073709551615",
    price: "-1234567890123456789012345678.10",
    text: "é",
    bytes: Buffer.from([255, 0]),
    day: -1,
    clock: 1_000_000_000,
    at: 1000n,
    list: [1, null],
    map: new Map([
      [10, "0.10"],
      [9, null],
    ]),
    row: [[], true],
  };
  const { names, rows } = await readText(fixture(name), undefined, PARQUET);
  expect(names).toEqual(Object.keys(expected));
  expect(rows).toEqual([Object.values(expected), names.map(() => null)]);
});

test("a schema chooses columns and converts them, but rounds nothing", async () => {
  expect((await readText(fixture("zstd"), { DAY: "string", tiny: "bigint" }, PARQUET)).rows[0]).toEqual([
    "1969-12-31",
    -128n,
  ]);
  expect((await readText(fixture("zstd"), { id: "int" }, PARQUET)).bad).toMatchObject([{ number: 1, column: "id" }]);
});

test.each([["id,name\n1,a"], [fixture("zstd").subarray(0, 500)]])(
  "another file is refused by name (%#)",
  async (content) => {
    expect(await failureOf(readText(content, undefined, PARQUET))).toMatch(/input" cannot be read as Parquet/);
  },
);
