import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test, vi } from "vitest";
import { jobOf, numberedRows, outfall, printedRows, ROOT, reportOf, scratchFolder, start } from "./outfall.fixture.ts";

const CONSOLE = { plugin_name: "Console" };
const ENDLESS = jobOf(numberedRows(2e9), CONSOLE);
const STACK_FRAME = /^\s+at /m;

test("the Console example prints rows on stdout and the counts on stderr", async () => {
  const { code, stdout, stderr } = await outfall(["run", "--strict", join(ROOT, "examples/console.conf")]);
  expect([code, printedRows(stdout).length, stdout.trimEnd().split("\n").length]).toEqual([0, 3, 4]);
  expect(stderr).toMatch(/^Done in [\d.]+ s: 3 rows read, 3 written\.\n$/);
});

test("variables arrive whole, in a file saved with CRLF and a byte order mark", async () => {
  const file = join(scratchFolder(), "job.conf");
  const lines = [
    "source { FakeSource {",
    "  schema { fields { a = timestamp, b = string, c = string } }",
    '  rows = [{ fields = [${when}, "${pw}", ${FROM_ENV}] }]',
    "} }",
    "sink { Console {} }",
  ];
  writeFileSync(file, `\ufeff${lines.join("\r\n")}`);
  const args = ["run", file, "-i", "when=2031-04-05 06:07:08", "-i", "pw=a=b$c,(d"];
  const { stdout } = await outfall(args, { env: { FROM_ENV: "e", TZ: "Asia/Shanghai" } });
  expect(printedRows(stdout)).toEqual(["2031-04-05T06:07:08, a=b$c,(d, e"]);
});

test("--json makes the closing report and the warnings one line of JSON", async () => {
  const result = await outfall(["run", "--json", "-"], { input: jobOf(numberedRows(2), { ...CONSOLE, colour: true }) });
  expect(JSON.parse(result.stderr)).toMatchObject({
    status: "done",
    read: 2,
    written: 2,
    problems: [{ severity: "warning", file: "<stdin>", line: 1, message: 'Unknown option "colour".' }],
  });
});

test("an invalid job exits with 2, lists its problems and prints no row", async () => {
  const input = "source { FakeSource { row.num = many } }\nsink { Console { log.print.dta = 1 } }";
  const { code, stdout, stderr } = await outfall(["run", "-"], { input });
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr.match(/^<stdin>:\d+:\d+: \w+/gm)).toEqual([
    "<stdin>:1:10: error",
    "<stdin>:1:23: error",
    "<stdin>:2:18: error",
  ]);
  expect(stderr).toContain('Did you mean "log.print.data"?');
  expect(reportOf(await outfall(["check", "--json", "-"], { input }))).toMatchObject({
    status: "invalid",
    problems: { length: 3 },
  });
});

test("check prints no row", async () => {
  expect(await outfall(["check", "-"], { input: ENDLESS })).toEqual({
    code: 0,
    stdout: "",
    stderr: "The job is valid.\n",
  });
});

test("inspect needs no connector and masks secrets", async () => {
  const input = "source { Unheard { password = ${pw}, day = ${day} } }\nsink { Of {} }";
  const { code, stdout } = await outfall(["inspect", "-", "-i", "pw=hunter2", "-i", "day=[1,2]"], { input });
  expect([code, JSON.parse(stdout).source]).toEqual([0, [{ plugin_name: "Unheard", password: "******", day: [1, 2] }]]);
});

test("plugins lists what is installed, and shows one plugin's options and contract", async () => {
  expect((await outfall(["plugins"])).stdout).toMatch(/^source +FakeSource +@outfall\/connector-fake/m);
  const { stdout } = await outfall(["plugins", "cassandra"]);
  for (const line of [
    /^Cassandra source/m,
    /^keyspace +string +\(required\)/m,
    /^batch_size +integer +50000/m,
    /^password +secret/m,
    /^Set together: username, password/m,
    /^ +delivery +idempotent/m,
  ]) {
    expect(stdout).toMatch(line);
  }
  expect((await outfall(["plugins", "FakeSource"])).stdout).toMatch(/^bigint.max +bigint +9223372036854775807/m);
});

test("plugins --json gives a JSON Schema that a strict validator can use", async () => {
  const json = async (...args) => JSON.parse((await outfall(["plugins", ...args, "--json"])).stdout);
  const ajv = new Ajv2020({ strictTypes: false });
  const { plugins } = await json();
  expect(plugins).toContainEqual(expect.objectContaining({ kind: "sink", name: "Console" }));
  const names = new Set(plugins.filter(({ kind }) => kind !== "engine").map(({ name }) => name));
  for (const name of names) expect(ajv.compile(await json(name)), name).toBeTypeOf("function");

  const sink = await json("cassandra", "--kind", "sink");
  expect(sink.properties).toMatchObject({ batch_size: { default: 50_000 }, password: { writeOnly: true } });
  const valid = { host: "db", keyspace: "k", table: "t" };
  const changes = [{}, { table: undefined }, { username: "u" }, { secure_connect_bundle: "b" }, { batch_size: 0 }];
  expect(changes.map((change) => ajv.validate(sink, { ...valid, ...change }))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
  expect(ajv.validate(await json("cassandra"), { host: "db", keyspace: "k", tables: ["t"] })).toBe(true);
});

test("check --offline finds faults in options and wiring, and looks at no source or target", async () => {
  const source = { plugin_name: "LocalFile", path: "absent.csv", file_format_type: "csv" };
  const sink = { plugin_name: "Cassandra", host: "127.0.0.1:1", keyspace: "k", table: "${table_name}" };
  const check = (sinks, ...flags) => outfall(["check", "-", ...flags], { input: jobOf(source, sinks) });
  expect(await check(sink, "--offline")).toMatchObject({ code: 0, stderr: "The job is valid.\n" });
  expect((await check(sink)).code).toBe(2);
  expect(await check([sink, { ...sink, ttl: -1, plugin_input: "nowhere" }], "--offline")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/"ttl" is too small.*nowhere/s),
  });
});

test.each([
  [[]],
  [["frobnicate"]],
  [["run"]],
  [["run", "missing.conf"]],
  [["run", "-", "-i", "hunter2"]],
  [["run", "-", "--pw=hunter2"]],
  [["plugins", "Nope"]],
])("the usage %j exits with 2, without a stack trace or a secret", async (args) => {
  const { code, stdout, stderr } = await outfall(args);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/error|Usage/);
  expect(stderr).not.toMatch(/^\s+at |hunter2/m);
});

test("a closed pipe ends the job quietly", async () => {
  const { child, ended } = start(["run", "-"], { input: ENDLESS });
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
});

test("SIGINT stops the job, which does not count as done", async () => {
  const { child, output, ended } = start(["run", "-"], { input: ENDLESS });
  await vi.waitUntil(() => output.stdout.includes("rowIndex"), { timeout: 30_000 });
  child.kill("SIGINT");
  expect(await ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/stopped by SIGINT.*\nStopped after.*\n.* --resume \d/),
  });
});

test("a failure exits with 1, and has a stack trace only with --verbose", async () => {
  const sink = { plugin_name: "Cassandra", host: "127.0.0.1:1", keyspace: "k", table: "t" };
  const input = jobOf(numberedRows(1), sink);
  const [plain, verbose] = await Promise.all([
    outfall(["run", "-"], { input }),
    outfall(["run", "--verbose", "-"], { input }),
  ]);
  expect(plain).toMatchObject({ code: 1, stderr: expect.stringContaining("Cannot connect to 127.0.0.1:1") });
  expect([STACK_FRAME.test(plain.stderr), STACK_FRAME.test(verbose.stderr)]).toEqual([false, true]);
});

test("the help of copy fits one screen, and --verbose adds the connectors' options", async () => {
  const { stdout } = await outfall(["copy", "--help"]);
  const lines = stdout.split("\n");
  expect([lines.length <= 60, lines.filter((line) => line.length > 100)]).toEqual([true, []]);
  expect(stdout).toMatch(/Sources:\n {2}cassandra:.*Add --verbose/s);
  expect((await outfall(["copy", "--help", "--verbose"])).stdout).toContain("--to ignore_nulls=");
});
