// Files as people really have them. Each is loaded into Cassandra by "outfall copy", and again by a job file.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import AdmZip from "adm-zip";
import { parquetWriteBuffer } from "hyparquet-writer";
import { afterAll, describe, expect, test } from "vitest";
import { jobOf, reportOf } from "../outfall.fixture.ts";
import { loginOf, rowsOf, urlOf, userWith } from "./user.fixture.ts";

const db = await createKeyspace();
afterAll(db.drop);
await db.run(
  "CREATE TYPE pair (n int, s text)",
  `CREATE TABLE wide (id bigint PRIMARY KEY, name text, n int, price decimal, ratio float, vec vector<float, 2>, day date,
     due date, at timestamp, nums list<int>, tags list<text>, m map<text, int>, pair frozen<pair>, bytes blob, ok boolean)`,
  "CREATE TABLE narrow (order_id bigint PRIMARY KEY, name text)",
  "CREATE TABLE timed (at timestamp PRIMARY KEY)",
);

const PLAIN = "id,name\n1,a\n2,b\n";
const AB = [
  { id: 1, name: "a" },
  { id: 2, name: "b" },
];
// PLAIN, as the programs zstd and bzip2 compress it.
const ZSTD = Buffer.from("KLUv/QRYgQAAaWQsbmFtZQoxLGEKMixiCibGaUQ=", "base64");
const BZIP2 = Buffer.from("QlpoOTFBWSZTWaAwe34AAAbZAAAQAAQwADYjIAAxANNNBAMQIEFFl0b17fi7kinChIUBg9vw", "base64");
const TWO_PARTS = { "x/1.csv": "id,name\n1,a\n", "x/2.csv": "id,name\n2,b\n", "__MACOSX/x/._1.csv": "\0\x05junk" };

function zipOf(files) {
  const zip = new AdmZip();
  for (const [name, text] of Object.entries(files)) zip.addFile(name, Buffer.from(text));
  return zip.toBuffer();
}

const tarOf = (files) => execFileSync("tar", ["-czf", "-", "."], { cwd: userWith(files).cwd });
const parquetOf = (...columnData) => Buffer.from(parquetWriteBuffer({ columnData }));
const id = { name: "id", data: [1], type: "INT32" };
const csv = (text, from = {}) => ({ files: { "a.csv": text }, from });
const json = (text) => ({ files: { "a.json": text }, format: "json" });
const parquet = (column) => ({ files: () => ({ "a.parquet": parquetOf(id, column) }), format: "parquet" });
const hive = (text, from) => ({ files: { "a.txt": text }, from: { file_format_type: "text", ...from } });
const one = (cells) => [{ id: 1, ...cells }];
const POSTGRES_ROW = {
  name: 'a\t"b" \\\nc',
  nums: [1, 2],
  tags: ["a b", 'c"d', "NULL"],
  bytes: "0x6869",
  at: "2031-04-05 04:07:08.000Z",
  ok: true,
};

const LOADED = [
  ...[";", "\t", "|"].map((separator) => [
    `the separator ${JSON.stringify(separator)}`,
    csv(PLAIN.replaceAll(",", separator)),
    AB,
  ]),
  ["a first line sep=;", csv("sep=;\r\nid;name\r\n1;a\r\n2;b\r\n"), AB],
  [
    "spaces after the separator",
    csv('id, name\n1, "a, b"\n2, c d\n'),
    [
      { id: 1, name: "a, b" },
      { id: 2, name: "c d" },
    ],
  ],
  ["a title above the header", csv(`Orders of April\n\n${PLAIN}`), AB],
  [
    "no header, in the table's order",
    { ...csv("1,a\n", { csv_use_header_line: false }), table: "narrow" },
    [{ order_id: 1, name: "a" }],
  ],
  ["no header, with a list of names", csv("a,1\nb,2\n", { column_names: ["name", "id"] }), AB],
  [
    "a renamed column",
    { ...csv("Order ID,name\n1,a\n"), table: "narrow", rename: { "Order ID": "order_id" } },
    [{ order_id: 1, name: "a" }],
  ],
  [
    "some of the columns",
    { ...csv("id,name\n1,a\n"), before: "INSERT INTO wide (id, n) VALUES (1, 7)" },
    one({ name: "a", n: 7 }),
  ],
  ["another row delimiter", csv("id,name<EOR>1,a<EOR>2,b<EOR>", { row_delimiter: "<EOR>" }), AB],
  [
    "Hive text",
    hive("1\x01\\N\x011\x022\x01k\x031\x02l\x032\x015\x02x\n", {
      column_names: ["id", "n", "nums", "m", "pair"],
      null_format: "\\N",
    }),
    one({ nums: [1, 2], m: { k: 1, l: 2 }, pair: { n: 5, s: "x" } }),
  ],
  ["an escaped bar as the separator", hive("1|a\n2|b\n", { column_names: ["id", "name"], field_delimiter: "\\|" }), AB],
  [
    "PostgreSQL's text format",
    hive('1\ta\\t"b" \\\\\\nc\t{1,2}\t{"a b","c\\\\"d","NULL"}\t\\\\x6869\t2031-04-05 06:07:08+02\tt\t\\N\n', {
      written_by: "postgres",
      column_names: ["id", ...Object.keys(POSTGRES_ROW), "n"],
    }),
    one(POSTGRES_ROW),
  ],
  [
    "PostgreSQL's CSV",
    csv(
      `id,${Object.keys(POSTGRES_ROW)},n\n1,"a\t""b"" \\\nc","{1,2}","{""a b"",""c\\""d"",""NULL""}",\\x6869,2031-04-05 06:07:08+02,t,\n`,
      { written_by: "postgres" },
    ),
    one(POSTGRES_ROW),
  ],
  ["an indented JSON array", json(JSON.stringify(AB, null, 2)), AB],
  ["indented JSON objects", json(AB.map((row) => JSON.stringify(row, null, 2)).join("\n")), AB],
  ["a key that first appears on line 5,000", json(`${'{"id":1}\n'.repeat(4999)}{"id":1,"n":7}\n`), one({ n: 7 })],
  [".zst", { files: { "a.csv.zst": ZSTD } }, AB],
  [".bz2", { files: { "a.csv.bz2": BZIP2 } }, AB],
  [".zip", { files: () => ({ "a.zip": zipOf(TWO_PARTS) }) }, AB],
  [".tar.gz", { files: () => ({ "a.tar.gz": tarOf(TWO_PARTS) }) }, AB],
  [
    "a glob",
    {
      files: {
        "exports/2031-01/part-0.csv": "id,name\n1,a\n",
        "exports/2031-02/part-0.csv": "id,name\n2,b\n",
        "exports/2031-02/other.csv": "id,name\n3,c\n",
        "exports/2030-12/part-0.csv": "id,name\n4,d\n",
      },
      path: "exports/2031-*/part-*.csv",
    },
    AB,
  ],
  ...["t/day=2031-04-05", "t/day=2031-04-05/a.csv"].map((path) => [
    `the partition in ${path}`,
    { files: { "t/day=2031-04-05/a.csv": "id,name\n1,a\n" }, path, from: { read_columns: ["id"] } },
    one({ day: "2031-04-05" }),
  ]),
  [
    "datetime_format with no schema",
    csv("id,at\n1,05/04/2031 18:07\n", { datetime_format: "dd/MM/yyyy HH:mm" }),
    one({ at: "2031-04-05 18:07:00.000Z" }),
  ],
  [
    "a format for each column",
    csv("id,day,due\n1,20310405,05.04.2031\n", { column_formats: { day: "yyyyMMdd", due: "dd.MM.yyyy" } }),
    one({ day: "2031-04-05", due: "2031-04-05" }),
  ],
  ...[{}, { date_format: "d MMM yyyy", datetime_format: "MMMM d, yyyy h:mm a" }].map((from) => [
    `month names, with the patterns ${JSON.stringify(from)}`,
    csv('id,day,at\n1,5 Apr 2031,"April 5, 2031 6:07 PM"\n', from),
    one({ day: "2031-04-05", at: "2031-04-05 18:07:00.000Z" }),
  ]),
  [
    "epoch_unit with no schema",
    csv("id,at\n1,1933135628\n", { epoch_unit: "SECONDS" }),
    one({ at: "2031-04-05 06:07:08.000Z" }),
  ],
  [
    "a decimal comma",
    csv("id;price\n1;1.234,56\n", { decimal_separator: ",", thousands_separator: "." }),
    one({ price: 1234.56 }),
  ],
  [
    "long floats as text",
    csv('id,ratio,vec\n1,0.123456789012,"[0.30000001192092896,0.123456789012]"\n'),
    one({ ratio: 0.12345679, vec: [0.3, 0.12345679] }),
  ],
  [
    "a long float with a schema",
    csv("id,ratio\n1,0.123456789012\n", { schema: { fields: { id: "int", ratio: "float" } } }),
    one({ ratio: 0.12345679 }),
  ],
  [
    "a Parquet double into a float",
    parquet({ name: "ratio", data: [0.123456789012], type: "DOUBLE" }),
    one({ ratio: 0.12345679 }),
  ],
  ["42.0 into an int", csv("id,n\n1,42.0\n"), one({ n: 42 })],
  ["a Parquet double into an int", parquet({ name: "n", data: [42], type: "DOUBLE" }), one({ n: 42 })],
];

const REFUSED = [
  ["no header", { ...csv("1,a\n2,b\n"), table: "narrow" }, [/order_id, name/, /csv_use_header_line/, /column_names/]],
  ["Order ID for order_id", { ...csv("Order ID,name\n1,a\n"), table: "narrow" }, [/--rename 'Order ID=order_id'/]],
  ["some of the columns, and a misspelt one", csv("id,nmae\n1,a\n"), [/"nmae"/]],
  ["\\N in a number", csv("id,n\n1,\\N\n"), [/null_format/]],
  ["a glob that matches nothing", { ...csv(PLAIN), path: "b*.csv" }, [/b\*\.csv/, /match/]],
  ["a decimal comma with no options", csv("id;price\n1;1.234,56\n"), [/decimal_separator/, /thousands_separator/]],
  ["a day and a month in unknown order", csv("id,day\n1,05/04/2031\n"), [/date_format/]],
  ["a float that overflows", csv("id,ratio\n1,1e39\n"), [/ratio/, /1e39/]],
  ["a Parquet double that overflows", parquet({ name: "ratio", data: [1e39], type: "DOUBLE" }), [/ratio/]],
  ["42.5 into an int", csv("id,n\n1,42.5\n"), [/42\.5/]],
  ["42.5 from Parquet into an int", parquet({ name: "n", data: [42.5], type: "DOUBLE" }), [/42\.5/]],
  ["microseconds in a key", { ...csv("at\n2031-04-05 06:07:08.123456\n"), table: "timed" }, [/millisecond/]],
];

const asArgument = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const pairs = (flag, entries) =>
  Object.entries(entries).flatMap(([key, value]) => [flag, `${key}=${asArgument(value)}`]);

const ROUTES = {
  "outfall copy": (user, { path, table, from, rename = {} }) =>
    user.run(["copy", path, urlOf(db, table), "--json", ...pairs("--from", from), ...pairs("--rename", rename)]),
  "a job file": (user, { path, table, from, rename, format = "csv" }) => {
    const source = { plugin_name: "LocalFile", path, file_format_type: format, "output.rename": rename, ...from };
    return user.run(["run", "--json", "-"], {
      input: jobOf(source, { plugin_name: "Cassandra", ...db.options, table }),
    });
  },
};

async function load(route, { files: given, table = "wide", before, ...input }) {
  // Quicker than TRUNCATE.
  if (table !== "timed") await db.run(`DELETE FROM ${table} WHERE ${table === "wide" ? "id" : "order_id"} IN (1, 2)`);
  if (before) await db.run(before);
  const files = typeof given === "function" ? given() : given;
  const [path] = Object.keys(files);
  const result = await ROUTES[route](userWith(files, loginOf(db)), { path, table, from: {}, ...input });
  return { ...result, rows: await rowsOf(db, table) };
}

describe.each(Object.keys(ROUTES))("%s", (route) => {
  test.each(LOADED)("loads %s", async (_, input, expected) => {
    const { code, stderr, rows } = await load(route, input);
    expect(code, stderr).toBe(0);
    expect(rows).toEqual(expected);
  });

  test.each(REFUSED)("explains %s", async (_, input, messages) => {
    const { code, stderr, rows } = await load(route, input);
    expect([code > 0, rows], stderr).toEqual([true, []]);
    for (const message of messages) expect(stderr.replaceAll('\\"', '"')).toMatch(message);
  });
});

test("microseconds are a bad row in a job file, and are cut and counted by the command", async () => {
  const input = csv("id,at\n1,2031-04-05 06:07:08.123456\n2,2031-04-05 06:07:08.123\n");
  const refused = await load("a job file", input);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining("truncate_timestamps")]);
  const cut = await load("outfall copy", input);
  expect(cut.rows.map(({ at }) => at)).toEqual(Array(2).fill("2031-04-05 06:07:08.123Z"));
  expect(reportOf(cut)).toMatchObject({ written: 2, truncated: 1 });
});

test("with no target schema, the separator is the one that gives columns of equal width", async () => {
  const { stdout } = await userWith({ "a.csv": "id;name\n1;a,b\n" }).succeed([
    "copy",
    "a.csv",
    "-",
    "--to",
    "format=json",
  ]);
  expect(stdout).toBe('{"id":"1","name":"a,b"}\n');
});

test.each([
  ["a schema", "schema { fields { id = int } }"],
  ["an empty schema", "schema {}"],
  ["a schema with only a table name", "schema { table = shop.orders }"],
])("an empty folder with %s has no rows", async (_, schema) => {
  const user = userWith();
  mkdirSync(join(user.cwd, "in"));
  const input = `source { LocalFile { path = in, file_format_type = json, ${schema} } } sink { Console {} }`;
  expect(reportOf(await user.succeed(["run", "--json", "-"], { input }))).toMatchObject({ status: "done", read: 0 });
});

describe("an archive", () => {
  test("is refused if it unpacks to more than the limit", async () => {
    const files = { "a.csv": `id\n${"1\n".repeat(10_000)}` };
    const user = userWith({ "a.zip": zipOf(files), "a.tar.gz": tarOf(files) });
    for (const name of ["a.zip", "a.tar.gz"]) {
      const { code, stdout, stderr } = await user.run(["copy", name, "-", "--from", "max_unpacked_size=10000"]);
      expect([code > 0, stdout, stderr]).toEqual([true, "", expect.stringContaining("max_unpacked_size")]);
    }
  });

  test("makes no path from the names inside it", async () => {
    const { cwd } = userWith({ "a.csv": PLAIN });
    const tar = execFileSync("tar", ["-cPf", "-", "--transform", "s,^,../,", "a.csv"], { cwd });
    const user = userWith({ "in/a.tar": tar });
    expect((await user.succeed(["copy", "in/a.tar", "-"])).stdout).toBe(PLAIN);
    expect(user.files()).toEqual(["in/a.tar"]);
  });
});

test.each([
  ["a.csv.zst", () => ZSTD],
  ["a.csv.bz2", () => BZIP2],
  ["a.zip", () => zipOf(TWO_PARTS)],
  ["a.tar.gz", () => tarOf(TWO_PARTS)],
])("a cut-off %s fails the job, which names the file", async (name, bytesOf) => {
  const user = userWith({ [name]: bytesOf().subarray(0, -6) });
  const { code, stderr } = await user.run(["copy", name, "out.csv"]);
  expect([code > 0, user.files().includes("out.csv"), stderr]).toEqual([true, false, expect.stringContaining(name)]);
});
