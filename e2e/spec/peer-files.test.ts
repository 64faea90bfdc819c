// Loads what the real cqlsh and DSBulk write. The first comes from PyPI, and the launcher of the second from OUTFALL_SHARED.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createKeyspace, startCassandra } from "@outfall/test-cassandra";
import { afterAll, expect, test } from "vitest";
import { examplesOf, readerOf } from "../commands/manual.fixture.ts";
import { jobOf, outfall, SHARED, scratchFolder } from "../outfall.fixture.ts";
import { virtualEnvironment } from "../python.fixture.ts";

const LONG = { timeout: 600_000 };
const node = await startCassandra();
const db = await createKeyspace(node.address, "peers");
afterAll(() => db.drop().finally(node.stop));
const [host, port] = node.address.split(":");

const CQLSH = join(virtualEnvironment("cqlsh-6.2.2", ["cqlsh==6.2.2"]), "cqlsh");

const TEXT = `'say "hi", it''s \\ a\\nb\nc\r\td\u0001 é😀 \\'`;
const TIME_UUID = "123e4567-e89b-12d3-a456-426614174000";
/** For each type, two values. */
const VALUES = {
  ascii: ["' a\\\\b '", "'\"'"],
  text: [TEXT, "''"],
  blob: ["0xd31d76", "0x"],
  boolean: ["true", "false"],
  tinyint: ["-128", "127"],
  smallint: ["-32768", "32767"],
  int: ["-2147483648", "2147483647"],
  bigint: ["-9223372036854775808", "9223372036854775807"],
  varint: ["-123456789012345678901234567890", "0"],
  decimal: ["1.10E+20", "0.000000001230"],
  float: ["1.1234567", "NaN"],
  double: ["0.12345678901234568", "-Infinity"],
  date: ["'2031-04-05'", "0"],
  time: ["'06:07:08.123456789'", "0"],
  timestamp: ["-62135596799991", "9223372036854775807"],
  duration: ["1y2mo3d4h5m6s7ms8us9ns", "-2w"],
  uuid: ["ffffffff-ffff-4fff-bfff-ffffffffffff", TIME_UUID],
  timeuuid: [TIME_UUID, "00000000-0000-1000-8000-000000000000"],
  inet: ["'1.2.3.4'", "'::1'"],
};
const NESTED = {
  "list<duration>": ["[0s, 1d]", "[0s, 0s]"],
  "set<text>": [`{${TEXT}, '', 'null', '], '}`, "{'10', '9'}"],
  "frozen<map<int, text>>": ["{-1: 'a', 10: 'b', 9: 'c'}", "{}"],
  "map<time, blob>": ["{'01:02:03': 0x, '04:05:06.7': 0x12}", "{0: 0x00}"],
  "tuple<int, text, timestamp>": ["(null, 'a', 0)", "(1, '', 1)"],
  place: [`{street: ${TEXT}, "Zip Code": 5, tags: {2: 2}}`, "{tags: {}}"],
  "map<frozen<tuple<int, text>>, frozen<list<frozen<place>>>>": [
    "{(1, 'a'): [{tags: {-1: 1, 10: 2, 9: 3}}]}",
    "{(2, ''): []}",
  ],
  [`list<frozen<tuple<${Object.keys(VALUES)}>>>`]: [0, 1].map(
    (i) => `[(${Object.values(VALUES).map((pair) => pair[i])})]`,
  ),
};
await db.run('CREATE TYPE place (street text, "Zip Code" int, tags frozen<map<int, int>>)');

async function expectLoaded(written_by, columns, dump, reading = {}) {
  const names = Object.keys(columns).map((_, index) => `c${index}`);
  const definition = `(p int, c int, "Static" int STATIC, ${Object.keys(columns).map((type, i) => `${names[i]} ${type}`)}, PRIMARY KEY (p, c))`;
  const [from, to] = [`from_${written_by}`, `to_${written_by}`];
  await db.run(
    ...[from, to].map((table) => `CREATE TABLE ${table} ${definition}`),
    ...[0, 1].map(
      (c) => `INSERT INTO ${from} (p, c, ${names}) VALUES (1, ${c}, ${Object.values(columns).map((pair) => pair[c])})`,
    ),
    `INSERT INTO ${from} (p, "Static") VALUES (2, 7)`,
  );
  const path = join(scratchFolder(), "dump");
  dump(from, path);
  const source = { plugin_name: "LocalFile", path, file_format_type: "csv", written_by, ...reading };
  const input = jobOf(source, { plugin_name: "Cassandra", ...db.options, table: to });
  const { code, stderr } = await outfall(["run", "--strict", "-"], { input });
  expect(code, stderr).toBe(0);
  expect(await db.bytes(to)).toEqual(await db.bytes(from));
}

// DSBulk 1.10 cannot start on a cluster that has a vector column, so its tests come first.
test("the manual's commands for DSBulk and cqlsh run", LONG, async () => {
  const { statements, shown, lines } = examplesOf("docs/how-to/from-dsbulk-or-cqlsh.md");
  const login = `-u ${db.options.username} -p ${db.options.password}`;
  // Each replaces the arguments that name the host "db".
  const run = await readerOf(db, statements, {
    dsbulk: `"${SHARED}/bin/dsbulk" "$1" -h ${host} -port ${port} ${login} "\${@:4}"`,
    cqlsh: `env HOME=. "${CQLSH}" ${host} ${port} ${login} "\${@:2}"`,
  });
  for (const [command, content] of shown) await run(command, content);
  // The launcher has only DSBulk's load and unload, so the count command is not checked.
  for (const command of lines.filter((line) => !/^(outfall|dsbulk count) /.test(line))) {
    const { exitCode, output } = await run(command);
    expect(exitCode, `${command}\n${output}`).toBe(0);
  }
  const rows = await db.select("SELECT customer FROM orders");
  expect(rows.map(({ customer }) => customer).sort()).toEqual(["Ann", "Zoë"]);
});

test("every type that DSBulk unloads is loaded", LONG, async () => {
  await expectLoaded("dsbulk", { ...VALUES, duration: ["0s", "-2w"], ...NESTED }, (table, path) => {
    const login = ["-h", host, "-port", port, "-u", db.options.username, "-p", db.options.password];
    execFileSync(join(SHARED, "bin/dsbulk"), ["unload", ...login, "-k", "peers", "-t", table, "-url", path], {
      cwd: scratchFolder(),
      stdio: "pipe",
    });
  });
});

test("the write times and TTLs that DSBulk unloads are restored", LONG, async () => {
  const columns = ["v", '"Mixed Case"'];
  await db.run(
    ...["timed", "restored"].map(
      (table) =>
        `CREATE TABLE ${table} (id int PRIMARY KEY, v text, "Mixed Case" int, f frozen<list<int>>, s set<int>)`,
    ),
    "UPDATE timed USING TIMESTAMP 1700000000123456 SET v = 'a', f = [1], s = {1} WHERE id = 1",
    'UPDATE timed USING TIMESTAMP 5 AND TTL 50000 SET "Mixed Case" = 7 WHERE id = 1',
    "UPDATE timed USING TIMESTAMP 1700000000000000 AND TTL 90000 SET v = 'b', f = [2] WHERE id = 2",
  );
  const cwd = scratchFolder();
  const login = ["-h", host, "-port", port, "-u", db.options.username, "-p", db.options.password];
  const unload = [
    "unload",
    ...login,
    "-k",
    "peers",
    "-t",
    "timed",
    "-url",
    "dump",
    "-timestamp",
    "true",
    "-ttl",
    "true",
  ];
  execFileSync(join(SHARED, "bin/dsbulk"), unload, { cwd, stdio: "pipe" });
  const source = { plugin_name: "LocalFile", path: "dump", file_format_type: "csv", written_by: "dsbulk" };
  const input = jobOf(source, { plugin_name: "Cassandra", ...db.options, table: "restored" });
  const { code, stderr } = await outfall(["run", "--strict", "-"], { input, cwd });
  expect(code, stderr).toBe(0);
  expect(await db.bytes("restored")).toEqual(await db.bytes("timed"));
  expect(await db.times("writetime", "restored", columns)).toEqual([
    [1700000000123456, 5],
    [1700000000000000, null],
  ]);
  const near = (ttl) => expect.toSatisfy((found) => found <= ttl && found > ttl - 600);
  expect(await db.times("ttl", "restored", columns)).toEqual([
    [null, near(50_000)],
    [near(90_000), null],
  ]);
});

test("every type that cqlsh copies is loaded", LONG, async () => {
  const vectors = {
    "vector<float, 2>": ["[1.1234567, -0.0]", "[1e-30, 3e38]"],
    "vector<text, 2>": ["['a', 'b''c']", "['d', ',']"],
  };
  const copy = (table, path) => {
    const settings = "HEADER = true AND NULL = 'NULL' AND FLOATPRECISION = 17 AND DOUBLEPRECISION = 17";
    const command = [
      "-u",
      db.options.username,
      "-p",
      db.options.password,
      "-e",
      `COPY peers.${table} TO '${path}' WITH ${settings}`,
    ];
    execFileSync(CQLSH, [host, port, ...command], {
      stdio: "pipe",
      env: { ...process.env, HOME: scratchFolder() },
    });
  };
  await expectLoaded("cqlsh", { ...VALUES, ...NESTED, ...vectors }, copy, { null_format: "NULL" });
});
