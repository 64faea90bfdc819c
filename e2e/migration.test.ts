import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, expect, test, vi } from "vitest";
import { loginOf, urlOf } from "./commands/user.fixture.ts";
import { BIN, jobOf, outfall, ROOT, reportOf, scratchFolder, start } from "./outfall.fixture.ts";

const [old, next] = [await createKeyspace(), await createKeyspace()];
afterAll(() => Promise.all([old.drop(), next.drop()]));
for (const db of [old, next]) {
  await db.run(
    "CREATE TYPE place (street text, zip int)",
    `CREATE TABLE cells (p int, c int, shared text STATIC, v text, n bigint, s set<int>, m map<text, int>, l list<int>, u place,
      PRIMARY KEY (p, c))`,
    "CREATE TABLE orders (id int PRIMARY KEY, items list<text>)",
    "CREATE TABLE hits (id int PRIMARY KEY, n counter)",
    "CREATE TABLE wide (p int, c int, PRIMARY KEY (p, c))",
  );
}
const cassandra = (db, options) => ({ plugin_name: "Cassandra", ...db.options, ...options });

test("a table is copied twice with its times, and verify finds and repairs ten differences", async () => {
  const startedAt = Date.now();
  const at = (p) => `WHERE p = ${p} AND c = 0`;
  for (let p = 0; p < 14; p++) {
    await old.run(
      `UPDATE cells USING TIMESTAMP ${1000 + p} SET v = 'v', s = {2}, m = {'a': 1}, l = [1], u.zip = 1 ${at(p)}`,
      `UPDATE cells USING TIMESTAMP ${2000 + p} AND TTL 50000 SET n = 9007199254740993, s = s + {1}, l = l + [2] ${at(p)}`,
      `UPDATE cells USING TIMESTAMP ${3000 + p} AND TTL 90000 SET shared = 's', m['b'] = 2, u.street = 'x' ${at(p)}`,
    );
  }
  await old.run(`DELETE v FROM cells ${at(3)}`, "UPDATE cells USING TIMESTAMP 5 SET shared = 'alone' WHERE p = 99");
  const input = jobOf(
    cassandra(old, { table: "cells", preserve_timestamps: true }),
    cassandra(next, { table: "cells" }),
  );
  const command = (...args) => outfall([...args, "--strict", "-"], { input });
  const columns = ["shared", "v", "n", "s", "m", "l", "u"];

  for (const _ of [1, 2]) expect((await command("run")).code).toBe(0);
  expect(await next.bytes("cells")).toEqual(await old.bytes("cells"));
  expect(await next.times("writetime", "cells", columns)).toEqual(await old.times("writetime", "cells", columns));
  const expectSameTtls = async () => {
    const [before, after] = [await old.times("ttl", "cells", columns), await next.times("ttl", "cells", columns)];
    const elapsed = (Date.now() - startedAt) / 1000;
    const near = (ttl) => ttl && expect.toSatisfy((other) => Math.abs(other - ttl) <= elapsed);
    expect(after.flat(2)).toEqual(before.flat(2).map(near));
    expect(before.flat(2).filter(Boolean)).toHaveLength(14 * 6);
  };
  await expectSameTtls();
  expect(await command("verify")).toMatchObject({
    code: 0,
    stdout: "",
    stderr: expect.stringMatching(/^Verified in .*: 15 rows read, 0 missing, 0 differing, 0 extra\.\n$/),
  });

  const planted = [
    [`DELETE FROM cells ${at(0)}`, /^missing: \w+\.cells \{"p":0,"c":0\}$/m],
    [
      `UPDATE cells USING TTL 50000 SET n = 9007199254740992 ${at(1)}`,
      /"p":1,.*"n" should be 9007199254740993 and is 9007199254740992/,
    ],
    [`DELETE v FROM cells ${at(2)}`, /"p":2,.*"v" should be "v" and is null/],
    [`UPDATE cells SET v = 'extra' ${at(3)}`, /"p":3,.*"v" should be null and is "extra"/],
    [`UPDATE cells SET s = s + {3} ${at(4)}`, /"p":4,.*"s" should be \[1,2\] and is \[1,2,3\]/],
    [`DELETE m['b'] FROM cells ${at(5)}`, /"p":5,.*"m" should be \{"a":1,"b":2\} and is \{"a":1\}/],
    [`UPDATE cells SET l = [2, 1] ${at(6)}`, /"p":6,.*"l" should be \[1,2\] and is \[2,1\]/],
    [`UPDATE cells SET u.zip = 2 ${at(7)}`, /"p":7,.*"u" should be .*"zip":1\} and is .*"zip":2\}/],
    [`UPDATE cells SET s = s + {1} ${at(8)}`, /"p":8,.*the TTL of "s" should be \d+ and is null/],
    ["UPDATE cells SET shared = 'other' WHERE p = 99", /\{"p":99\}: "shared" should be "alone" and is "other"/],
  ];
  await next.run(...planted.map(([statement]) => statement));
  const found = await command("verify");
  expect([found.code, found.stdout.trimEnd().split("\n").length]).toEqual([3, 10]);
  for (const [, line] of planted) expect(found.stdout).toMatch(line);

  const repaired = await command("verify", "--repair", "--json");
  expect([repaired.code, reportOf(repaired)]).toMatchObject([
    0,
    { status: "repaired", missing: 1, differing: 9, repaired: 10 },
  ]);
  expect(repaired.stdout.trimEnd().split("\n").map(JSON.parse)).toContainEqual({
    kind: "differing",
    target: `${next.options.keyspace}.cells`,
    key: { p: 2, c: 0 },
    columns: [{ column: "v", aspect: "value", expected: "v", actual: null }],
    repaired: true,
  });
  expect(await next.bytes("cells")).toEqual(await old.bytes("cells"));
  await expectSameTtls();
  expect((await command("verify")).code).toBe(0);

  await old.run(`UPDATE cells USING TIMESTAMP 7777 SET v = 'v' ${at(13)}`);
  expect((await command("verify")).stdout).toContain('the write time of "v" should be 7777 and is 1013');
});

test("a killed copy goes on inside its one partition", async () => {
  const rows = Array.from({ length: 3000 }, (_, c) => `INSERT INTO wide (p, c) VALUES (1, ${c})`);
  await old.client.batch(rows, { logged: false });
  const cwd = scratchFolder();
  const jobWith = (env) =>
    jobOf(cassandra(old, { table: "wide", unknown_ttl: "never" }), cassandra(next, { table: "wide" }), env);
  const input = jobWith({ "checkpoint.interval": 50, "read_limit.rows_per_second": 100 });
  const { child, ended } = start(["run", "-"], { input, cwd });
  // The pages have 8, 32, 128 and 512 rows, and a checkpoint is stored before the next one's rows are flushed.
  await vi.waitUntil(async () => (await next.select("SELECT c FROM wide")).length >= 168, {
    timeout: 60_000,
    interval: 100,
  });
  child.kill("SIGKILL");
  await ended;

  await next.run("DELETE FROM wide WHERE p = 1");
  const resumed = await outfall(["run", "--resume", "--json", "-"], { input: jobWith({}), cwd });
  const skipped = Number(/after (\d+) rows/.exec(resumed.stderr)[1]);
  expect(skipped).toSatisfy((count) => count >= 40 && count < 3000);
  expect((await next.select("SELECT c FROM wide")).map(({ c }) => c)).toEqual([...rows.keys()].slice(skipped));
  expect(reportOf(resumed)).toMatchObject({ status: "done", written: 3000 });
  // The tombstone above would hide the rows that the next test copies with their older write times.
  await next.run("TRUNCATE wide");
});

test("the commands of the migration guide work", async () => {
  // The guide's keyspace has no table of only key columns, which would need a rule for its TTLs.
  for (const db of [old, next]) await db.run("ALTER TABLE wide ADD v int");
  await old.run("INSERT INTO orders (id, items) VALUES (1, ['a'])", "UPDATE hits SET n = n + 5 WHERE id = 1");
  const guide = readFileSync(join(ROOT, "docs/how-to/migrate.md"), "utf8");
  const cwd = scratchFolder();
  for (const [, name, job] of guide.matchAll(/Save this as `(.+?)`.*?```hocon\n(.*?)```/gs))
    writeFileSync(join(cwd, name), job);
  const variables = Object.entries({ OLD: old, NEW: next }).flatMap(([side, { options }]) =>
    Object.entries({
      HOST: options.host,
      KEYSPACE: options.keyspace,
      USER: options.username,
      PASSWORD: options.password,
    }).map(([name, value]) => [`${side}_${name}`, value]),
  );
  const commands = [...guide.matchAll(/```sh\n(.*?)```/gs)]
    .map(([, block]) => block)
    .join("")
    .replaceAll("cassandra://old/shop", urlOf(old))
    .replaceAll("cassandra://new/shop", urlOf(next))
    // Both keyspaces exist, with another replication.
    .replace(/ --to replication=\S+| \| cqlsh new/g, "");
  const script = `outfall() { "$NODE" "$BIN" "$@" --strict; }\n${commands}`;
  const env = { ...process.env, ...loginOf(old), ...Object.fromEntries(variables), NODE: process.execPath, BIN };
  const { status, stderr } = spawnSync("bash", ["-e", "-c", script], { cwd, env, encoding: "utf8", timeout: 100_000 });

  expect(status, stderr).toBe(0);
  expect(stderr.match(/^(The job is valid|Done|Verified|Dry run|Migrated)/gm)).toHaveLength(
    commands.trimEnd().split("\n").length,
  );
  for (const table of ["cells", "hits", "wide"]) expect(await next.bytes(table)).toEqual(await old.bytes(table));
});
