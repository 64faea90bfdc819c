import { setTimeout as sleep } from "node:timers/promises";
import { use } from "outfall";
import { describe, expect, test } from "vitest";
import { QUIET, recorder, usePostgres } from "../harness.fixture.ts";
import { jdbcSink, postgresCdcSource } from "../index.ts";
import { LARGE, tablesOn } from "./followed.fixture.ts";

const db = await usePostgres();
const newest = await usePostgres({ version: 18, isInstalled: true });
const create = tablesOn(db);
const KEEP = { "debezium.skipped.operations": "t" };
const PARTITIONED = `CREATE TABLE T (id int PRIMARY KEY, n int, large text) PARTITION BY RANGE (id);
  CREATE TABLE T_a PARTITION OF T FOR VALUES FROM (0) TO (10); CREATE TABLE T_b PARTITION OF T FOR VALUES FROM (10) TO (20);
  INSERT INTO T VALUES (1, 1), (11, 1)`;
const NEW_PARTITION = "CREATE TABLE T_c PARTITION OF T FOR VALUES FROM (20) TO (30)";

/** Follows the table, and runs the statements while the job is stopped, so that its first check finds them. */
async function resumeAfter(table, ...statements) {
  const first = table.start(table.mirror);
  await first.until(table.isMirrored);
  await first.stop();
  for (const statement of statements) await table.run(statement);
  return table.start(table.mirror);
}

describe("partitions", () => {
  const FULL = `${PARTITIONED}; ALTER TABLE T REPLICA IDENTITY FULL; ALTER TABLE T_a REPLICA IDENTITY FULL;
    ALTER TABLE T_b REPLICA IDENTITY FULL`;

  test("VACUUM FULL with an empty partition, and a new owner of the publication, are harmless", async () => {
    const table = await create(`${PARTITIONED}; ${NEW_PARTITION}; CREATE ROLE T_owner`);
    const job = await resumeAfter(
      table,
      "VACUUM FULL T",
      "ALTER PUBLICATION T OWNER TO T_owner",
      "INSERT INTO T VALUES (2, 1)",
    );
    await job.until(table.isMirrored);
  });

  test("a role that may read only the table gets the rows of an attached partition", async () => {
    const table =
      await create(`${PARTITIONED}; CREATE ROLE T_reader LOGIN REPLICATION PASSWORD 'secret'; GRANT SELECT ON T TO T_reader;
      CREATE PUBLICATION T FOR TABLE T WITH (publish_via_partition_root)`);
    const job = table.start(table.mirror, { username: `${table.name}_reader`, password: "secret" });
    await job.until(table.isMirrored);
    await table.run("VACUUM FULL T_a");
    await table.run(
      "CREATE TABLE T_c (LIKE T); INSERT INTO T_c VALUES (21, 1); ALTER TABLE T ATTACH PARTITION T_c FOR VALUES FROM (20) TO (30)",
    );
    await job.until(table.isMirrored);
  });

  test("a stop does not report success if a partition was dropped just before it", async () => {
    const table = await create(PARTITIONED);
    const job = table.start(table.mirror);
    await job.until(table.isMirrored);
    await job.streaming();
    await table.run("DROP TABLE T_b");
    await job.stop();
    expect((await job.ended).error).toContain(`${table.name}_b`);
  });

  test("a row with a large value is updated in a new partition, which lacks the table's full identity", async () => {
    const table = await create(FULL);
    const job = await resumeAfter(table, NEW_PARTITION, `INSERT INTO T VALUES (21, 1, ${LARGE})`, "UPDATE T SET n = 2");
    await job.until(table.isMirrored);
    expect(await table.run("SELECT n, length(large) FROM T_copy WHERE id = 21")).toEqual([{ n: "2", length: "32000" }]);
  });

  test("a target with another key fails at such a partition's first update, and the error names the partition", async () => {
    const table = await create(`${FULL}; CREATE TABLE T_copy (id int, n int, large text, PRIMARY KEY (n, id))`);
    const job = await resumeAfter(table, NEW_PARTITION, "INSERT INTO T VALUES (21, 1)", "UPDATE T SET n = 2");
    expect((await job.ended).error).toContain(`ALTER TABLE public.${table.name}_c REPLICA IDENTITY FULL`);
  });

  test.each([
    ["DROP TABLE T_b", "b"],
    ["ALTER TABLE T DETACH PARTITION T_b", "b"],
    ["TRUNCATE T_b; INSERT INTO T VALUES (12)", "b"],
    ["ALTER TABLE T DETACH PARTITION T_b; DELETE FROM T_b; ALTER TABLE T ATTACH PARTITION T_b DEFAULT", "b"],
    [`${NEW_PARTITION}; COMMIT; INSERT INTO T VALUES (21); COMMIT; DROP TABLE T_c`, "c"],
    [`${NEW_PARTITION}; COMMIT; INSERT INTO T VALUES (21); COMMIT; TRUNCATE T_c`, "c"],
  ])("%s fails and names the partition, and its advice lets the run go on", async (statement, partition) => {
    const table = await create(PARTITIONED);
    const { error } = await (await resumeAfter(table, statement)).ended;
    expect(error).toContain(`The partition public.${table.name}_${partition} `);
    expect(error).toContain("--from debezium.skipped.operations=t");
    await table.run("INSERT INTO T VALUES (2)");
    const job = table.start(table.mirror, KEEP);
    await job.until(async () => expect(await table.run("SELECT id FROM T_copy WHERE id IN (2, 11)")).toHaveLength(2));
  });

  test.each([
    "CREATE TABLE T_c (LIKE T); INSERT INTO T_c VALUES (21, 5); ALTER TABLE T ATTACH PARTITION T_c DEFAULT",
    "VACUUM FULL T_b",
  ])("the target follows %s", async (statement) => {
    const table = await create(PARTITIONED);
    const job = await resumeAfter(table, statement, "INSERT INTO T VALUES (2)");
    await job.until(table.isMirrored);
  });

  test.each([
    ["TRUNCATE T_b", /The partition public.t\d+_b /],
    ["DROP TABLE T_b", /The partition public.t\d+_b /],
    ["ALTER PUBLICATION T DROP TABLE T; DELETE FROM T", /no longer has/],
  ])("%s is noticed after a crash before the first position was stored", async (statement, message) => {
    const table = await create(PARTITIONED);
    const options = { "debezium.publication.name": table.name };
    const first = table.start(table.mirror, options);
    await first.until(table.isMirrored);
    await first.stop();
    await table.run(statement);
    function createReader(...args) {
      const reader = postgresCdcSource.createReader(...args);
      return { read: (split) => reader.read(split), close: () => reader.close() };
    }
    const { error } = await table.start(table.mirror, options, { plugin: { ...postgresCdcSource, createReader } })
      .ended;
    expect(error).toMatch(message);
  });

  test("a new partition repeats no row", async () => {
    const { run, start } = await create(PARTITIONED);
    const { seen, sink } = recorder();
    const first = start(sink);
    await first.streaming();
    await run(`${NEW_PARTITION}; INSERT INTO T VALUES (21)`);
    await first.until(() => expect(seen.rows).toHaveLength(3));
    await first.stop();
    await run("INSERT INTO T VALUES (22)");
    const second = start(sink);
    await second.until(() => expect(seen.rows.map(([id]) => id)).toEqual([1, 11, 21, 22]));
    expect((await second.stop()).error).toBeUndefined();
  });
});

test.each([
  ["CREATE TABLE T (id int PRIMARY KEY); CREATE TABLE T_a () INHERITS (T)", "_a, which inherits from it"],
  [
    "CREATE TABLE T (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE UNLOGGED TABLE T_a PARTITION OF T DEFAULT",
    "_a, which is unlogged",
  ],
  ["CREATE TABLE T (id int) PARTITION BY RANGE (id); ALTER TABLE T REPLICA IDENTITY FULL", "in each new partition"],
])("%s is refused before anything is created", async (statements, message) => {
  const { start, mirror, run, name } = await create(statements);
  expect((await start(mirror).ended).error).toContain(message);
  expect(await run(`SELECT FROM pg_publication WHERE pubname = '${name}'`)).toEqual([]);
});

describe("a step that replication does not report", () => {
  const TABLE = `CREATE TYPE T_mood AS ENUM ('sad', 'ok'); CREATE TABLE T (id int PRIMARY KEY, n int, mood T_mood);
    INSERT INTO T VALUES (1, 1, 'ok'), (2, 2, 'sad'); CREATE TABLE T_copy (id int PRIMARY KEY, n int, mood text)`;

  test.each([
    "UPDATE T SET n = 5; COMMIT; ALTER TABLE T ALTER n TYPE int USING n * 10",
    "ALTER TABLE T DROP n; ALTER TABLE T ADD n int",
    "ALTER TABLE T ADD r float8 DEFAULT random(); ALTER TABLE T ALTER r DROP DEFAULT",
    "ALTER TABLE T RENAME n TO m; UPDATE T SET m = 7; ALTER TABLE T RENAME m TO n; ALTER TABLE T ADD m int",
    "ALTER TYPE T_mood RENAME VALUE 'ok' TO 'fine'",
  ])("is followed: %s", async (statement) => {
    const table = await create(TABLE);
    await (await resumeAfter(table, statement)).until(table.isMirrored);
  });

  test.each([
    ["ALTER TABLE T ALTER id TYPE int USING id + 10", 'the key column "id"'],
    [
      "ALTER PUBLICATION T DROP TABLE T; COMMIT; DELETE FROM T; COMMIT; ALTER PUBLICATION T ADD TABLE T",
      "The publication of",
    ],
    ["CREATE TABLE T_a () INHERITS (T)", "inherits from it"],
  ])("fails the job: %s", async (statement, message) => {
    expect((await (await resumeAfter(await create(TABLE), statement)).ended).error).toContain(message);
  });

  test("is noticed while the job runs", async () => {
    const { start, run, mirror, isMirrored } = await create(TABLE);
    const job = start(mirror);
    await job.until(isMirrored);
    await run("ALTER TABLE T ALTER n TYPE int USING n * 10");
    await job.until(isMirrored);
  });

  test("fails the job if it rewrites a column of the target's key", async () => {
    const table = await create(`CREATE TABLE T (id int PRIMARY KEY, n int); INSERT INTO T VALUES (1, 1);
      ALTER TABLE T REPLICA IDENTITY FULL; CREATE TABLE T_copy (id int, n int, PRIMARY KEY (n, id))`);
    const job = await resumeAfter(table, "ALTER TABLE T ALTER n TYPE int USING n * 10");
    expect((await job.ended).error).toContain('could keep rows under old values of "n"');
  });

  test("fails the job if the second copy would double the rows of a table without a key", async () => {
    const table = await create(
      "CREATE TABLE T (id int); ALTER TABLE T REPLICA IDENTITY FULL; INSERT INTO T VALUES (1)",
    );
    const job = await resumeAfter(table, "ALTER TABLE T ADD n int DEFAULT 1");
    expect((await job.ended).error).toContain("would then have rows twice");
    expect(await table.run("SELECT id FROM T_copy")).toHaveLength(1);
  });
});

test("a created enum in another database gets the values that the source's enum gains", async () => {
  const { name, run, start } = await create(
    "CREATE TYPE T_mood AS ENUM ('a', 'c'); CREATE TABLE T (id int PRIMARY KEY, m T_mood)",
  );
  const job = start(use(jdbcSink, { ...newest.options, table: name }));
  await job.streaming();
  await run("INSERT INTO T VALUES (1, 'c'); ALTER TYPE T_mood ADD VALUE 'b' BEFORE 'c'");
  await run("INSERT INTO T VALUES (2, 'b')");
  await job.until(async () => expect(await newest.rows(`SELECT m FROM ${name} ORDER BY m`)).toEqual([["b"], ["c"]]));
});

describe.each([
  ["15", db, "STORED", "FULL"],
  ["18", newest, "STORED", "FULL"],
  ["18", newest, "VIRTUAL", "DEFAULT"],
])("on PostgreSQL %s", (_, server, kind, identity) => {
  test(`a ${kind} column is followed with REPLICA IDENTITY ${identity}, and the application can update`, async () => {
    const table = await tablesOn(
      server,
    )(`CREATE TABLE T (id int PRIMARY KEY, "a b" text, g text GENERATED ALWAYS AS (upper("a b") || id) ${kind});
      ALTER TABLE T REPLICA IDENTITY ${identity}; INSERT INTO T VALUES (1, 'a'), (4, 'd')`);
    const first = table.start(table.mirror);
    await first.streaming();
    await first.stop();
    await table.run("INSERT INTO T VALUES (2, 'b'), (3, NULL)");
    await table.run(`UPDATE T SET "a b" = 'c' WHERE id = 1`);
    await table.start(table.mirror).until(table.isMirrored);
  });
});

test("on PostgreSQL 18, a virtual column with a full identity is refused, and ends a running job's publication", async () => {
  const virtual = "ALTER TABLE T ADD g int GENERATED ALWAYS AS (id) VIRTUAL";
  const table = await tablesOn(newest)("CREATE TABLE T (id int PRIMARY KEY); ALTER TABLE T REPLICA IDENTITY FULL");
  for (const job of [() => resumeAfter(table, virtual), () => table.start(recorder().sink)]) {
    expect((await (await job()).ended).error).toContain('the unpublished generated column "g"');
    expect(await table.run("UPDATE T SET id = 2")).toEqual([]);
  }
});

describe("a run", () => {
  test.each(["initial", "earliest"])(
    "with a new slot and startup.mode = %s refuses a target that has rows",
    async (mode) => {
      const { name, start, mirror, slot, run } = await create(
        "CREATE TABLE T (id int PRIMARY KEY); CREATE TABLE T_copy (LIKE T INCLUDING ALL); INSERT INTO T_copy VALUES (9)",
      );
      const options = { "startup.mode": mode };
      expect((await start(mirror, options).ended).error).toMatch(/already has rows.*--to keep_existing_rows=true/s);
      expect(await slot()).toBeUndefined();
      await start(
        use(jdbcSink, { ...db.options, table: `${name}_copy`, keep_existing_rows: true }),
        options,
      ).streaming();
      expect(await run("TABLE T_copy")).toHaveLength(1);
    },
  );

  test("refuses a target that has rows, although another run has left a slot", async () => {
    const { name, start, mirror, run } = await create(
      "CREATE TABLE T (id int PRIMARY KEY); CREATE TABLE T_copy (LIKE T INCLUDING ALL); INSERT INTO T_copy VALUES (9)",
    );
    await run("CREATE PUBLICATION T FOR TABLE T");
    await db.rows("SELECT pg_create_logical_replication_slot($1, 'pgoutput')", [name]);
    expect((await start(mirror, { "slot.reuse": true }).ended).error).toMatch(/already has rows.*Only a resumed run/s);
  });

  test("that fails before its first checkpoint drops its slot and its publication", async () => {
    const { name, start, slot } = await create();
    const { sink } = recorder(() => Promise.reject(new Error("no")));
    const { report } = await start(sink, {}, { env: { "checkpoint.interval": 60_000 } }).ended;
    expect(report).toMatchObject({ status: "failed", resumable: false });
    expect([await slot(), await db.rows("SELECT FROM pg_publication WHERE pubname = $1", [name])]).toEqual([
      undefined,
      [],
    ]);
  });

  test("that is stopped during its first copy fails, and resumes", async () => {
    const { start } = await create("CREATE TABLE T (id int PRIMARY KEY); INSERT INTO T SELECT generate_series(1, 9)");
    const { seen, sink } = recorder(({ rows }) => void (rows.length === 3 && job.stop()));
    const job = start(sink, { "snapshot.fetch.size": 3 });
    expect(await job.ended).toMatchObject({
      error: expect.stringContaining("before its copy had ended"),
      report: { resumable: true },
    });
    await start(sink).until(() => expect(seen.rows).toHaveLength(9));
  });

  test("that is stopped after a resumed copy fails, until the stream has caught up with that copy", async () => {
    const { start, run } = await create(
      "CREATE TABLE T (id int PRIMARY KEY); INSERT INTO T SELECT generate_series(1, 9)",
    );
    const { seen, sink } = recorder(({ rows }) => void (rows.length === 3 && first.stop()));
    const first = start(sink, { "snapshot.fetch.size": 3 });
    await first.ended;
    await run("DELETE FROM T WHERE id = 1");
    const info = (line) => line.includes("Following changes") && void second.stop();
    const second = start(sink, { "snapshot.fetch.size": 3 }, { logger: { ...QUIET, info } });
    expect((await second.ended).error).toContain("before its copy had ended");

    const third = start(sink, { "snapshot.fetch.size": 3 });
    await run("INSERT INTO T VALUES (10)");
    await third.until(() =>
      expect(seen.changes.slice(-2)).toEqual([
        ["DELETE", 1],
        ["INSERT", 10],
      ]),
    );
    await run("INSERT INTO T VALUES (11)");
    await third.until(() => expect(seen.rows.at(-1)).toEqual([11]));
    expect((await third.stop()).error).toBeUndefined();
  });

  test.each([0, 40])("is not resumed on a restored server that has since written %i transactions", async (later) => {
    const table = await tablesOn(newest)();
    const follow = async (statement) => {
      const { seen, sink } = recorder();
      const job = table.start(sink);
      await job.streaming();
      await table.run(statement);
      await job.until(() => expect(seen.rows.flat()).toContain("new"));
      await job.stop();
    };
    await follow("INSERT INTO T VALUES (2, 'new')");
    const restore = await newest.server.backUp();
    await follow("INSERT INTO T SELECT n, 'new' FROM generate_series(3, 99) n");
    await restore();
    for (let n = 0; n < later; n++) await table.run(`UPDATE T SET name = ${LARGE} || ${n}`);
    const { seen, sink } = recorder();
    expect((await table.start(sink).ended).error).toContain("was restored to an earlier state");
    expect(seen.rows).toEqual([]);
  });

  test("takes url for base-url, and a search path in it", async () => {
    const { name, start } = await create(
      "CREATE SCHEMA T_s; CREATE TABLE T_s.T (id int PRIMARY KEY); INSERT INTO T_s.T VALUES (1)",
    );
    const { seen, sink } = recorder();
    await start(sink, { "base-url": undefined, url: `${db.options.url}?currentSchema=${name}_s` }).streaming();
    expect(seen.rows).toEqual([[1]]);
  });
});

test("a column that is dropped, and added again much later, loses its old values in the target", async () => {
  const table = await create();
  const between = await resumeAfter(table, "ALTER TABLE T DROP name", "INSERT INTO T VALUES (2)");
  await between.until(async () => expect(await table.run("TABLE T_copy")).toHaveLength(2));
  // A stop fails until the copy that the drop has caused is complete.
  let job = between;
  while ((await job.stop()).error) {
    job = table.start(table.mirror);
    await job.streaming();
    await sleep(1500);
  }
  await table.run("ALTER TABLE T ADD name text; INSERT INTO T VALUES (3, 'c')");
  await table.start(table.mirror).until(table.isMirrored);
});
