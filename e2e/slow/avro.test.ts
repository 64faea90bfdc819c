// Python's fastavro writes and reads the files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { userWith } from "../commands/user.fixture.ts";
import { jobOf, numberedRows } from "../outfall.fixture.ts";
import { python } from "./data-tools.fixture.ts";

const TOOLS = `
    import fastavro, datetime as dt, decimal, uuid
    def write(name, types, rows, **more):
        schema = {"type": "record", "name": "R", "namespace": "n", "fields": [{"name": k, "type": v} for k, v in types.items()]}
        with open(name, "wb") as file: fastavro.writer(file, schema, rows, **more)
    read = lambda name: list(fastavro.reader(open(name, "rb")))
    logical = lambda type, kind, **more: {"type": type, "logicalType": kind, **more}
`;

const EVERY_TYPE = `${TOOLS}
    columns = {
        "id": ("long", [-2**63, 2**63 - 1, 2**51]), "n": ("int", [-2**31, 2**31 - 1, 0]), "ok": ("boolean", [True, False, True]),
        "f": ("float", [1.5, float("inf"), -0.0]), "d": ("double", [0.1, 5e-324, -1e308]),
        "s": (["string", "null"], ["", None, "Zoë\\n😀\\ufffd"]), "b": ("bytes", [b"", b"\\0\\xff", b"a"]),
        "e": ({"type": "enum", "name": "E", "symbols": ["A", "B"]}, ["B", "A", "B"]), "e2": ("n.E", ["A", "A", "B"]),
        "day": (logical("int", "date"), [dt.date(1, 1, 1), dt.date(1970, 1, 1), dt.date(9999, 12, 31)]),
        "t": (logical("int", "time-millis"), [dt.time(0), dt.time(23, 59, 59, 999000), dt.time(1)]),
        "at": (logical("long", "timestamp-micros"), [dt.datetime(y, 4, 5, 6, 7, 8, 9, dt.timezone.utc) for y in (1900, 2031, 2200)]),
        "local": (logical("long", "local-timestamp-millis"), [dt.datetime(y, 4, 5, 6, 7, 8) for y in (1900, 2031, 2200)]),
        "price": (logical("fixed", "decimal", name="D", size=16, precision=38, scale=2), [decimal.Decimal(x) for x in ("-1.28", "0.00", "123456789012345678901234.50")]),
        "key": (logical("string", "uuid"), [uuid.UUID(int=x) for x in (0, 1, 2**128 - 1)]),
        "list": ({"type": "array", "items": ["null", {"type": "record", "name": "P", "fields": [{"name": "x", "type": "int"}]}]}, [[], [None], [{"x": 1}, {"x": 2}]]),
        "map": ({"type": "map", "values": "P"}, [{}, {"__proto__": {"x": 1}}, {"2": {"x": 2}, "1": {"x": 1}}]),
    }
    rows = [{name: values[at % 3] for name, (_, values) in columns.items()} for at in range(6000)]
`;

test.each([
  ["null", "none"],
  ["deflate", "gzip"],
  ["snappy", "snappy"],
  ["zstandard", "zstd"],
  ["bzip2", "none"],
  ["xz", "none"],
])("every type returns equal from the codec %s through %s", async (theirs, ours) => {
  const user = userWith();
  python(
    user,
    `${EVERY_TYPE}\n    write("a.avro", {name: type for name, (type, _) in columns.items()}, rows, codec="${theirs}")`,
  );
  await user.succeed(["copy", "a.avro", "b.avro", "--to", `compress_codec=${ours}`]);
  const [copy, original] = python(
    user,
    `${TOOLS}\n    print(json.dumps([[repr(row) for row in read(name)] for name in ("b.avro", "a.avro")]))`,
  );
  expect(original).toHaveLength(6000);
  expect(copy).toEqual(original);
});

test("the files of a folder are merged by name, and logical types and unions show their values", async () => {
  const user = userWith({ "in/_SUCCESS": "" });
  python(
    user,
    `${TOOLS}
    write("in/1.avro", {"at": logical("long", "timestamp-millis"), "price": logical("bytes", "decimal", precision=4, scale=2)}, [{"at": 1500, "price": decimal.Decimal("-1.50")}])
    write("in/2.avro", {"either": ["null", "int", "string"], "at": logical("long", "timestamp-millis")}, [{"at": -1, "either": "a"}])
    write("in/3.avro", {"at": logical("long", "timestamp-millis")}, [])`,
  );
  expect((await user.succeed(["copy", "in", "-"])).stdout).toBe(
    'at,price,either\n1970-01-01 00:00:01.500Z,-1.50,\n1969-12-31 23:59:59.999Z,,"{""member0"":null,""member1"":""a""}"\n',
  );
});

test("one file is joined from the parts of several writers", async () => {
  const user = userWith();
  const sink = { plugin_name: "LocalFile", path: "a.avro", file_format_type: "avro", single_file: true, batch_size: 7 };
  await user.succeed(["run", "-"], { input: jobOf(numberedRows(50, {}), sink, { parallelism: 2 }) });
  expect(python(user, `${TOOLS}\n    print(len(read("a.avro")))`)).toBe(100);
});

test.each([
  ["cut off", (bytes) => bytes.subarray(0, -20), "cut off or damaged"],
  ["damaged", (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.from([~bytes.at(-1)])]), "a block is damaged"],
  ["something else", () => "id\n1\n2\n", "not an Avro container file"],
])("a file that is %s fails the job", async (_, change, message) => {
  const user = userWith({ "a.csv": "id\n1111111111\n" });
  await user.succeed(["copy", "a.csv", "a.avro"]);
  user.write("b.avro", change(readFileSync(join(user.cwd, "a.avro"))));
  expect(await user.run(["copy", "b.avro", "b.csv"])).toMatchObject({
    code: expect.toSatisfy((code) => code > 0),
    stderr: expect.stringContaining(message),
  });
});

test("a timestamp that does not fit the unit is a bad row", async () => {
  const user = userWith({ "a.csv": "at\n2031-04-05 06:07:08.000000001\n" });
  const copy = ["copy", "a.csv", "a.avro", "--from", "schema={fields{at=timestamp}}"];
  expect((await user.run(copy)).stderr).toMatch(/column "at": the value has a finer fraction/);
  await user.succeed([...copy, "--to", "format_options.timestamp_unit=nanos"]);
  expect((await user.succeed(["copy", "a.avro", "-"])).stdout).toBe(user.read("a.csv"));
});

test("a union of numbers is a number, and values with two readings are refused", async () => {
  const user = userWith({ "in/_SUCCESS": "" });
  python(
    user,
    `${TOOLS}
    write("numbers.avro", {"n": ["int", "long"]}, [{"n": 1}, {"n": 2**60}])
    write("old.avro", {"day": logical("int", "date")}, [{"day": -719164}], metadata={"org.apache.spark.legacyDateTime": ""})
    write("in/1.avro", {"v": ["null", "string"]}, [{"v": "a"}])
    write("in/2.avro", {"v": ["null", "string", "int"]}, [{"v": "b"}])`,
  );
  expect((await user.succeed(["copy", "numbers.avro", "-"])).stdout).toBe("n\n1\n1152921504606846976\n");
  expect((await user.run(["copy", "old.avro", "-"])).stderr).toContain("legacy calendar");
  expect((await user.run(["copy", "in", "-"])).stderr).toContain("Read these files separately");
});
