import { defineOptions } from "@outfall/connector-api";
import { parseOptions } from "@outfall/connector-api/options";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readText } from "../harness.fixture.ts";
import { loadOutputFormat, writeShape } from "../index.ts";

const FIELDS = { a: "string", b: "double", c: "timestamp", d: "string" };

test("rows as bytes give the same CSV as rows as values", async () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab1 ,.;"\\\n\r\t=-＝éあ\u00a0\u2003\ufeff', "\\N", "NULL"),
    maxLength: 7,
  });
  const number = fc.constantFrom("-1.5", "0", "-0.0", "0.0000001", "12345.678");
  const row = fc.record({
    a: fc.option(text),
    b: fc.option(number),
    c: fc.option(fc.constant("2031-04-05T06:07:08.100")),
    d: fc.option(text),
  });
  const written = fc.constantFrom(
    {},
    { null_format: "NULL" },
    { null_format: "0" },
    { field_delimiter: "." },
    { field_delimiter: " ", quote_char: "-" },
    { escape_formulas: true },
    { row_delimiter: "\r\n" },
    { datetime_format: "dd/MM/yyyy HH:mm:ss.SSS" },
  );
  let fastRows = 0;
  const property = fc.asyncProperty(
    fc.array(row, { minLength: 1 }),
    written,
    fc.shuffledSubarray([0, 1, 2, 3], { minLength: 1 }),
    async (objects, given, indexes) => {
      const content = objects.map((object) => `${JSON.stringify(object)}\n`).join("");
      const [{ batch }] = (await readText(content, FIELDS, { file_format_type: "json" }, { bytePath: {} })).events;
      const { options } = parseOptions(defineOptions(writeShape), { file_format_type: "csv", ...given });
      const columns = indexes.map((index) => ({
        name: `c${index}`,
        index,
        type: { kind: Object.values(FIELDS)[index] },
      }));
      const format = await loadOutputFormat(options, columns);
      const mixed = [];
      for (let index = 0; index < objects.length; ) {
        const { encoded, count } = format.encodeBytes(batch.bytes, index, objects.length);
        mixed.push(count > 0 ? encoded : format.encode(batch.rows[index]));
        fastRows += count;
        index += count || 1;
      }
      const serialize = async (lines) => String(await format.createSerializer().serialize(lines, true));
      expect(await serialize(mixed)).toBe(await serialize(batch.rows.map(format.encode)));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 600 });
  expect(fastRows).toBeGreaterThan(1500);
});
