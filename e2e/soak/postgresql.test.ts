import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createKeyspace, startFromJars } from "@outfall/test-cassandra";
import { startPostgres } from "@outfall/test-postgresql";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { jobOf, scratchFolder, seeded, start } from "../outfall.fixture.ts";

const KILLS = Number(process.env.OUTFALL_SOAK_KILLS ?? 50);
const SEED = process.env.OUTFALL_SEED ?? "1";
const TIMEOUT = { timeout: 300_000 + 10_000 * KILLS };
const PATIENT = { timeout: 120_000, interval: 5 };
const KEYS = 40_000;
/** Too large to be stored in its row, so that an update leaves it out. */
const LARGE = "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 300) n)";

const postgres = await startPostgres();
afterAll(() => postgres.stop());
const query = (text) => postgres.query("postgres", text);
const url = `jdbc:postgresql://127.0.0.1:${postgres.port}/postgres`;
const { user, password } = postgres;

/** Runs the job, and kills it `KILLS` times. The server crashes twice. Returns the log of each killed process. */
async function killRepeatedly(launch, random, awaited = (_) => ["is complete"]) {
  const logs = [];
  for (let kill = 1; kill <= KILLS; kill++) {
    const { child, output, ended } = launch(kill);
    // Without a checkpoint to wait for, the kill hits the start or the recovery.
    const isEarly = kill === 1 || random(4) === 0;
    const isReady = () => awaited(kill).every((text) => output.stderr.includes(text));
    if (!isEarly) await vi.waitUntil(() => isReady() || child.exitCode !== null, PATIENT);
    await sleep(random(isEarly ? 700 : 300));
    if (kill % Math.ceil(KILLS / 2.5) === 0) await postgres.restart();
    child.kill("SIGKILL");
    const { code, stderr } = await ended;
    expect(code === null || /PostgreSQL at/.test(stderr), stderr).toBe(true);
    logs.push(stderr);
  }
  return logs;
}

/** Changes the table until `stop` is called, which returns the number of transactions. */
function writeAtRandom(random) {
  const key = () => random(random(2) === 0 ? 200 : KEYS);
  const statements = [
    () =>
      `INSERT INTO live VALUES (${key()}, ${random(1000)}, ${random(5) === 0 ? LARGE : "NULL"}) ON CONFLICT DO NOTHING`,
    () => `UPDATE live SET n = ${random(1000)} WHERE id = ${key()}`,
    () => `UPDATE live SET note = ${random(2) === 0 ? `${LARGE} || ${random(1000)}` : "NULL"} WHERE id = ${key()}`,
    (from = key()) => `UPDATE live SET n = n + 1 WHERE id BETWEEN ${from} AND ${from + 20}`,
    (to = key()) => `UPDATE live SET id = ${to} WHERE id = ${key()} AND NOT EXISTS (SELECT FROM live WHERE id = ${to})`,
    () => `DELETE FROM live WHERE id = ${key()}`,
  ];
  let isWriting = true;
  let count = 0;
  async function writeUntilCrash() {
    const client = await postgres.connect("postgres");
    for (; isWriting; count++) {
      const changes = Array.from({ length: 1 + random(4) }, () => statements[random(statements.length)]());
      await client.query(`BEGIN; ${changes.join("; ")}; ${random(10) === 0 ? "ROLLBACK" : "COMMIT"}`);
      await sleep(10);
    }
    await client.end();
  }
  // The table itself is the expected result, so it does not matter which transactions a crash of the server has ended.
  const writing = (async () => {
    while (isWriting) await writeUntilCrash().catch(() => sleep(100));
  })();
  async function stop() {
    isWriting = false;
    await writing;
    return count;
  }
  onTestFinished(stop);
  return { stop };
}

test(
  "PostgreSQL to Cassandra ends with equal tables, though it is killed while a writer changes rows",
  TIMEOUT,
  async () => {
    const node = process.env.OUTFALL_TEST_CASSANDRA ? undefined : await startFromJars();
    const db = await createKeyspace(node?.address);
    onTestFinished(() => db.drop().finally(() => node?.stop()));
    await db.run(...["live", "even"].map((table) => `CREATE TABLE ${table} (id int PRIMARY KEY, n int, note text)`));
    await query(`CREATE TABLE live (id int PRIMARY KEY, n int, note text);
    INSERT INTO live SELECT id, 0, CASE WHEN id % 100 = 0 THEN ${LARGE} END FROM generate_series(0, ${KEYS}, 2) id`);
    const cwd = scratchFolder();
    const cdc = { "base-url": url, username: user, password, "table-names": ["live"], "snapshot.fetch.size": 100 };
    const sink = (table) => ({ plugin_name: "Cassandra", ...db.options, table, plugin_input: table });
    const job = {
      source: [{ plugin_name: "Postgres-CDC", ...cdc, plugin_output: "live" }],
      transform: [{ plugin_name: "Sql", query: "select * from live where n % 2 = 0", plugin_output: "even" }],
      sink: [sink("live"), sink("even")],
    };
    const launch = (kill) => {
      // The limit makes the first copy last for many kills. The fifth process is a new run, which finds the old slot.
      const limit = kill < KILLS / 3 ? { "read_limit.rows_per_second": 3000 } : {};
      const input = JSON.stringify({ ...job, env: { "job.mode": "STREAMING", "checkpoint.interval": 100, ...limit } });
      writeFileSync(join(cwd, "job.json"), input);
      return start(["run", "job.json", "--verbose", ...(kill === 5 ? [] : ["--resume"])], { cwd });
    };

    const writer = writeAtRandom(seeded(`${SEED}/writer`));
    const awaited = (kill) => (kill < KILLS / 2 ? ["is complete"] : ["is complete", "Following changes"]);
    const logs = await killRepeatedly(launch, seeded(`${SEED}/changes`), awaited);
    const transactions = await writer.stop();
    await query("INSERT INTO live VALUES (-1, 0, 'last')");
    const last = launch(KILLS);
    const hasEnded = async () =>
      last.child.exitCode !== null || (await db.select("SELECT id FROM even WHERE id = -1")).length > 0;
    await vi.waitUntil(hasEnded, { ...PATIENT, interval: 100 });
    last.child.kill("SIGTERM");
    expect(await last.ended).toMatchObject({ code: 0 });

    const linesOf = (rows) => rows.map(({ id, n, note }) => `${id} ${n} ${note?.length} ${note?.slice(-5)}`).sort();
    for (const [table, where] of Object.entries({ live: "true", even: "n % 2 = 0" })) {
      const stored = [];
      for await (const row of await db.client.execute(`SELECT * FROM ${table}`)) stored.push(row);
      expect(linesOf(stored), table).toEqual(linesOf(await query(`SELECT * FROM live WHERE ${where}`)));
    }
    const inStream = logs.filter((log) => log.includes("Following changes")).length;
    const inCopy = logs.filter((log) => log.includes("is complete") && !log.includes("Following changes")).length;
    console.info(
      `${KILLS} kills: ${inCopy} in the first copy and ${inStream} in the stream, over ${transactions} transactions.`,
    );
    expect(Math.min(inCopy, inStream, transactions / 20)).toBeGreaterThan(KILLS / 20);
  },
);

test("an exactly-once load into a table without a key has each row once, though it is killed", TIMEOUT, async () => {
  const cwd = scratchFolder();
  const half = 4000 * KILLS;
  for (const file of [0, 1]) {
    const lines = Array.from({ length: half }, (_, index) => `${file * half + index},note`);
    writeFileSync(join(cwd, `${file}.csv`), `id,note\n${lines.join("\n")}\n`);
  }
  await query("CREATE TABLE once (id int, note text); INSERT INTO once VALUES (-1, 'old')");
  const source = { plugin_name: "LocalFile", path: ".", file_filter_pattern: ".*\\.csv", file_format_type: "csv" };
  const sink = {
    plugin_name: "Jdbc",
    url,
    user,
    password,
    table: "once",
    is_exactly_once: true,
    data_save_mode: "DROP_DATA",
  };
  const launch = (limit) => {
    writeFileSync(join(cwd, "job.json"), jobOf(source, sink, { parallelism: 2, "checkpoint.interval": 30, ...limit }));
    return start(["run", "job.json", "--verbose", "--resume"], { cwd });
  };
  let killsWithPrepared = 0;
  const prepared = () => query("SELECT gid FROM pg_prepared_xacts");
  const random = seeded(`${SEED}/once`);
  await killRepeatedly((kill) => {
    const job = launch({ "read_limit.rows_per_second": 2000 });
    // A prepared transaction exists only for moments, so every third kill waits for one.
    if (kill % 3 === 0) void killWhenPrepared(job).then((wasFound) => (killsWithPrepared += Number(wasFound)));
    return job;
  }, random);
  const [{ count: before }] = await query("SELECT count(*) FROM once");
  expect(await launch({}).ended).toMatchObject({ code: 0 });

  const summary = await query("SELECT count(*), count(DISTINCT id) AS ids, min(id), max(id) FROM once");
  expect(summary).toEqual([{ count: `${2 * half}`, ids: `${2 * half}`, min: "0", max: `${2 * half - 1}` }]);
  expect(await prepared()).toEqual([]);
  console.info(
    `${KILLS} kills after ${before} rows in all, and ${killsWithPrepared} of them left a prepared transaction.`,
  );
  expect(Math.min(Number(before), killsWithPrepared)).toBeGreaterThan(0);
});

/** Resolves to whether the killed job has left a prepared transaction. */
async function killWhenPrepared({ child, output, ended }) {
  const client = await postgres.connect("postgres");
  const exists = async () => (await client.query("SELECT FROM pg_prepared_xacts")).rows.length > 0;
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  try {
    while (isRunning() && !output.stderr.includes("is complete")) await sleep(1);
    // The job is paused for each look, so that it cannot commit before the kill.
    while (child.kill("SIGSTOP") && !(await sleep(2).then(exists))) {
      child.kill("SIGCONT");
      await sleep(1);
    }
    child.kill("SIGKILL");
    await ended;
    return await exists();
  } catch {
    // The server was crashed meanwhile.
    return false;
  } finally {
    await client.end();
  }
}
