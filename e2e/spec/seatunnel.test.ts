// Runs the same jobs with the real SeaTunnel, from the launcher in OUTFALL_SHARED, and compares what Console prints.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outfall, SHARED, scratchFolder } from "../outfall.fixture.ts";

const EVERY_TYPE = String.raw`
source { FakeSource {
  schema { fields {
    n = "null", s = string, b = boolean, ti = tinyint, si = smallint, i = int, bi = bigint, f = float, d = double
    de = "decimal(20, 4)", by = bytes, da = date, t = time, ts = timestamp, a = "array<string>", af = "array<float>"
    m = "map<string, bigint>", md = "map<date, string>", mm = "map<string, map<string, int>>", ma = "map<string, array<int>>"
    r { x = int, y = bytes, z { when = timestamp, list = "array<double>" } }
  } }
  rows = [
    { kind = INSERT, fields = [null, "é, \"q\"", true, -128, 32767, -2147483648, -9223372036854775808, 3.4028235e38, 1e-7,
      "-12.3400", "gP8=", "9999-12-31", "23:59:59.123456789", "1969-12-31T23:59:59.001", ["a", ""], [0.1, 1e7],
      { k = 1 }, { "2031-04-05" = v }, { k { l = 2 } }, { k = [1, 2] }, [1, "AQ==", ["2031-04-05T06:07:00", [1.0, 0.001]]]] }
    { kind = UPDATE_BEFORE, fields = [null, "", false, 0, 0, 0, 0, 0.001, 9999999.5, "0", "", "1970-01-01", "00:00:00",
      "2031-04-05T00:00:00", [], [], {}, {}, {}, {}, [null, null, null]] }
  ]
} }
sink { Console {} }`;

const TRANSFORMS = String.raw`
source { FakeSource {
  result_table_name = t0
  schema { fields { id = int, name = string, doc = string, gone = int } }
  rows = [
    { kind = INSERT, fields = [1, "Ann Lee van Dam", "{\"a\": {\"b\": [1, 2], \"c\": \"x\", \"n\": 10.55}}", 0] }
    { kind = UPDATE_AFTER, fields = [2, " Bo", "{\"a\": {\"b\": [3], \"c\": null, \"n\": 1}}", 0] }
    { kind = INSERT, fields = [3, null, null, 0] }
    { kind = DELETE, fields = [4, "x", null, 0] }
  ]
} }
transform {
  FilterRowKind { source_table_name = t0, result_table_name = t1, exclude_kinds = [DELETE] }
  Copy { source_table_name = t1, result_table_name = t2, fields { first = name, second = name } }
  Split { source_table_name = t2, result_table_name = t3, split_field = name, separator = "\\s", output_fields = [p, q, r] }
  Replace { source_table_name = t3, result_table_name = t4, replace_field = first, is_regex = true, replace_first = false, pattern = "(\\p{Upper})(\\w+)", replacement = "$2\\$$10" }
  Replace { source_table_name = t4, result_table_name = t5, replace_field = second, pattern = "n", replacement = "$1." }
  JsonPath { source_table_name = t5, result_table_name = t6, columns = [
    { src_field = doc, path = "$.a.b[0]", dest_field = b0, dest_type = int }
    { src_field = doc, path = "$.a.b", dest_field = bs, dest_type = "array<int>" }
    { src_field = doc, path = "$['a'].n", dest_field = num, dest_type = double }
    { src_field = doc, path = "$.a.c", dest_field = c }
  ] }
  Filter { source_table_name = t6, result_table_name = t7, exclude_fields = [gone, doc] }
  FieldMapper { source_table_name = t7, result_table_name = t8
    field_mapper { c = c, id = key, first = first, second = second, p = p, q = q, r = r, b0 = b0, bs = bs, num = num } }
}
sink { Console { source_table_name = t8 } }`;

const printed = (log) => log.match(/(output rowType|SeaTunnelRow#kind)[:=].*/g);

test.each([
  ["every type", EVERY_TYPE, 3],
  ["a chain of transforms", TRANSFORMS, 4],
])("%s is printed as SeaTunnel prints it", { timeout: 600_000 }, async (_, job, lineCount) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "job.conf"), `env { job.mode = BATCH }${job}`);
  const launch = { cwd, encoding: "utf8", stdio: "pipe", timeout: 500_000 };
  const theirs = printed(execFileSync(join(SHARED, "bin/seatunnel"), ["--config", "job.conf"], launch));
  const { stdout, stderr } = await outfall(["--config", "job.conf", "--strict"], { cwd });
  expect(theirs).toHaveLength(lineCount);
  expect(printed(stdout), stderr).toEqual(theirs);
});
