import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import { expect, onTestFinished, test } from "vitest";
import { outfall, printedRows, ROOT, scratchFolder } from "./outfall.fixture.ts";

function projectWith(name, code) {
  const cwd = scratchFolder();
  symlinkSync(join(ROOT, "e2e/node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, name), code);
  return cwd;
}

test("the manual's program writes its own rows to Cassandra, and ends by itself", async () => {
  const db = await createKeyspace();
  onTestFinished(() => db.drop());
  await db.run("CREATE TABLE readings (id bigint PRIMARY KEY, at timestamp)");
  const [, program] = /## Without a job file.*?```ts\n(.*?)```/s.exec(
    readFileSync(join(ROOT, "docs/reference/library.md"), "utf8"),
  );
  const cwd = projectWith(
    "main.mjs",
    program.replace('host: "db:9042", keyspace: "plant"', `...${JSON.stringify(db.options)}`),
  );
  const { status, stderr } = spawnSync(process.execPath, ["main.mjs"], { cwd, encoding: "utf8", timeout: 100_000 });
  expect([status, stderr]).toEqual([0, ""]);
  expect(await db.select("SELECT id FROM readings")).toHaveLength(1000);
});

test("the manual's program reads rows through a function", () => {
  const [, program] = /## Reading rows.*?```ts\n(.*?)```/s.exec(
    readFileSync(join(ROOT, "docs/reference/library.md"), "utf8"),
  );
  const cwd = projectWith("main.mjs", program);
  writeFileSync(join(cwd, "people.csv"), "name,id\nNobody,0\nAnn,9007199254740993\n");
  const run = spawnSync(process.execPath, ["main.mjs"], { cwd, encoding: "utf8", timeout: 100_000 });
  expect(run).toMatchObject({ status: 0, stderr: "", stdout: "9007199254740993n ANN\n" });
});

test("the compiler checks each plugin's options", () => {
  const good = [
    'runJob({ source: use(withSchemaName, { schema: "public" }), sink: use(consoleSink, {}) });',
    'runJob({ source: use(fileSource, { path: "p", file_format_type: "csv" }), sink: use(consoleSink, {}) });',
    'use(cassandraSink, { host: "h", keyspace: "k", table: "t", ttl: 5, plugin_input: ["a"] });',
    'use(cassandraSource, { host: "h", keyspace: "k", tables: ["*"], parallelism: 2 });',
    'use(fileSink, { path: "p", file_format_type: "parquet" });',
    'use(fileSource, { path: "p", file_format_type: "csv", schema: { fields: { a: "int" } } });',
    'use(fakeSource, { "row.num": 5, schema: { fields: { a: "int" } } });',
    'use(assertSink, { rules: { row_rules: [{ rule_type: "MIN_ROW", rule_value: 1 }] } });',
    'use(splitTransform, { split_field: "a", separator: ",", output_fields: ["b"] });',
    'use(splitTransform, { table_transform: [{ table_path: "t", split_field: "a", separator: ",", output_fields: ["b"] }] });',
  ];
  const bad = [
    'use(cassandraSink, { host: "h", keyspace: "k", table: "t", ttl: "5" });',
    'use(cassandraSink, { host: "h", table: "t" });',
    'use(cassandraSource, { host: "h", keyspace: "k", tabel: "t" });',
    'use(fileSink, { path: "p", compress_codec: "rar" });',
    "use(fileSource, { path: 5 });",
    'use(fakeSource, { "row.num": "five" });',
    'use(consoleSink, { "log.print.data": 1 });',
    'use(consoleSink, { schema: { fields: { a: "int" } } });',
    'use(fileSource, { path: "p", file_format_type: "csv", schema: 5 });',
    'use(fileSource, { path: "p", file_format_type: "csv", schema: { feilds: { a: "int" } } });',
    'use(assertSink, { rules: { row_rules: [{ rule_type: "MIN", rule_value: 1 }] } });',
    'use(splitTransform, { split_field: "a", separator: "," });',
    "runJob({ source: use(consoleSink, {}), sink: use(consoleSink, {}) });",
  ];
  expectToCompile(`
    import { assertSink } from "@outfall/connector-assert";
    import { cassandraSink, cassandraSource } from "@outfall/connector-cassandra";
    import { consoleSink } from "@outfall/connector-console";
    import { fakeSource } from "@outfall/connector-fake";
    import { fileSink, fileSource } from "@outfall/connector-file";
    import { splitTransform } from "@outfall/transforms";
    import { runJob, use } from "outfall";
    import type { Source } from "@outfall/connector-api";
    declare const withSchemaName: Source<unknown, null, null, { schema: string }>;
    ${[...good, ...bad.map((line) => `// @ts-expect-error\n${line}`)].join("\n")}`);
});

test("the compiler derives a row's type from its schema", () => {
  expectToCompile(`
    import { consoleSink } from "@outfall/connector-console";
    import { fileSource } from "@outfall/connector-file";
    import { type RowOf, readRows, runJob, use } from "outfall";
    type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;

    const schema = { fields: { id: "BIGINT", tags: "map<string, array<int>>", at: { city: "string" } } } as const;
    type Tags = Map<string, (number | null)[] | null>;
    type Row = { id: bigint | null; tags: Tags | null; at: { city: string | null } | null };
    true satisfies Same<RowOf<typeof schema>, Row>;
    true satisfies Same<RowOf<{ columns: [{ name: "a"; type: "decimal(9, 2)"; nullable: false }] }>, { a: string }>;

    const source = use(fileSource, { path: "p", file_format_type: "csv", schema });
    const inline = use(fileSource, { path: "p", file_format_type: "csv", schema: { fields: { n: "int" } } });
    for await (const row of readRows({ source: inline })) true satisfies Same<typeof row, { n: number | null }>;
    readRows({
      source: use(fileSource, { path: "p", file_format_type: "csv", schema: { columns: [{ name: "n", type: "int" }] } }),
      transform: (row) => ({ n: (row.n ?? 0) + 1 }),
    });
    for await (const row of readRows({ source })) true satisfies Same<typeof row, Row>;
    for await (const row of readRows({
      source,
      transform: { map: ({ id }) => ({ even: (id ?? 0n) % 2n === 0n }), schema: { fields: { even: "boolean" } } },
    })) true satisfies Same<typeof row, { even: boolean | null }>;
    await runJob({ source, transform: (row) => ({ ...row, id: (row.id ?? 0n) + 1n }), sink: use(consoleSink, {}) });
    // @ts-expect-error
    await runJob({ source, transform: (row) => ({ id: row.missing }), sink: use(consoleSink, {}) });`);
});

function expectToCompile(program) {
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023"];
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags, "main.mts"], {
    cwd: projectWith("main.mts", program),
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([0, ""]);
}

test("the manual's script maps rows", async () => {
  const manual = readFileSync(join(ROOT, "packages/transforms/README.md"), "utf8");
  const [, job, script] = /^## Script.*?```hocon\n(.*?)```.*?```js\n(.*?)```/ms.exec(manual);
  const input = job.replace("FakeSource {", "FakeSource { rows = [{ fields = [7, [a, b]] }],");
  const { stdout } = await outfall(["run", "--strict", "-"], { input, cwd: projectWith("items.mjs", script) });
  expect(printedRows(stdout)).toEqual(["7, a, EUR", "7, b, EUR"]);
});
