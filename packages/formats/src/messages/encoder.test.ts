import { ByteWriter, columnBatch, Vector } from "@outfall/connector-api/bytes";
import { expect, test } from "vitest";
import { keyEncoder, messageEncoder } from "./encoder.ts";

const COLUMNS = ["a", "b"].map((name, index) => ({ name, index, type: { kind: "int" } }));
const PARTIAL = columnBatch([Vector.ofValues([1]), Vector.ofValues([undefined])], 1);

function textOf(write) {
  const out = new ByteWriter();
  write(out);
  return out.toBuffer().toString();
}

test.each([
  ["json", '{"a":1}'],
  ["debezium_json", '{"before":null,"after":{"a":1,"b":null},"op":"c"}'],
  ["canal_json", '{"data":[{"a":1,"b":null}],"type":"INSERT"}'],
])("an unset cell in %s gives %s, and is null in the key", async (format, message) => {
  const encode = await messageEncoder({ format }, COLUMNS);
  expect(textOf((out) => encode(PARTIAL)(out, undefined, 0))).toBe(message);
  expect(textOf((out) => keyEncoder({ format }, COLUMNS)(PARTIAL)(out, 0))).toBe('{"a":1,"b":null}');
});
