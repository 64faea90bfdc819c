import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createKeyspace, startFromJars } from "@outfall/test-cassandra";
import { startKafka } from "@outfall/test-kafka";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { jobOf, scratchFolder, seeded, start } from "../outfall.fixture.ts";
import { KILLS, killRepeatedly, PATIENT, SEED, TIMEOUT, waitForLog } from "./kills.fixture.ts";

const kafka = await startKafka();
afterAll(() => kafka.stop());
const address = { plugin_name: "Kafka", "bootstrap.servers": kafka.broker };
const server = { restart: kafka.restart, inErrors: "Kafka" };
const afterCheckpoint = (job) => waitForLog(job, "is complete");

test("Kafka to Cassandra ends equal to the topic, though it is killed while changes arrive", TIMEOUT, async () => {
  const node = process.env.OUTFALL_TEST_CASSANDRA ? undefined : await startFromJars();
  const db = await createKeyspace(node?.address);
  onTestFinished(() => db.drop().finally(() => node?.stop()));
  await db.run("CREATE TABLE streamed (id int PRIMARY KEY, n int)");
  await kafka.createTopic("changes", 3);
  const random = seeded(`${SEED}/kafka-changes`);
  let sent = 0;
  function change(id, isDelete) {
    const event = isDelete ? { op: "d", before: { id } } : { op: "u", after: { id, n: sent++ } };
    return { key: `${id}`, value: JSON.stringify(event) };
  }
  const cwd = scratchFolder();
  const source = { ...address, topic: "changes", format: "debezium_json", schema: { fields: { id: "int", n: "int" } } };
  const sink = { plugin_name: "Cassandra", ...db.options, table: "streamed" };
  async function launch(limit = { "read_limit.rows_per_second": 2000 }) {
    for (const ends of ["commit", "abort"]) {
      const messages = Array.from({ length: 500 }, () => change(random(5000), random(5) === 0));
      await kafka.produce("changes", messages, { transaction: "writer", begins: true, ends });
    }
    const env = { "job.mode": "STREAMING", parallelism: 2, "checkpoint.interval": 50, ...limit };
    writeFileSync(join(cwd, "job.json"), jobOf(source, sink, env));
    return start(["run", "job.json", "--verbose", "--resume"], { cwd });
  }

  const logs = await killRepeatedly(() => launch(), server, seeded(`${SEED}/kafka-source`), afterCheckpoint);
  const last = await launch({});
  await kafka.produce(
    "changes",
    [0, 1, 2].map((partition) => ({ ...change(-1 - partition), partition })),
  );
  const hasEnded = async () =>
    last.child.exitCode !== null || (await db.select("SELECT id FROM streamed WHERE id IN (-1, -2, -3)")).length === 3;
  await vi.waitUntil(hasEnded, { ...PATIENT, interval: 100 });
  last.child.kill("SIGTERM");
  expect(await last.ended).toMatchObject({ code: 0 });

  const expected = new Map();
  for (const { before, after } of (await kafka.read("changes")).map(({ value }) => JSON.parse(value))) {
    if (after) expected.set(after.id, after.n);
    else expected.delete(before.id);
  }
  const stored = new Map();
  for await (const { id, n } of await db.client.execute("SELECT * FROM streamed")) stored.set(id, n);
  expect([...stored].map(String).sort()).toEqual([...expected].map(String).sort());
  const resumes = logs.filter((log) => /Resuming run \S+ after [1-9]/.test(log)).length;
  console.info(`${KILLS} kills of Kafka to Cassandra, of which ${resumes} came after a resume with rows.`);
  expect(resumes).toBeGreaterThan(KILLS / 5);
});

test("Java's consumer sees each row of an exactly-once sink once, though the job is killed", TIMEOUT, async () => {
  const cwd = scratchFolder();
  const half = 1000 * KILLS;
  // A checkpoint waits for the end of a batch. Long lines make the batches short, also under the read limit.
  const lines = Array.from({ length: 2 * half }, (_, id) => `${id},`.padEnd(400, "x"));
  for (const file of [0, 1])
    writeFileSync(join(cwd, `${file}.csv`), `id,note\n${lines.slice(file * half, (file + 1) * half).join("\n")}\n`);
  await kafka.createTopic("once", 3);
  const source = { plugin_name: "LocalFile", path: ".", file_filter_pattern: ".*\\.csv", file_format_type: "csv" };
  const sink = { ...address, topic: "once", format: "text", semantics: "EXACTLY_ONCE", partition_key_fields: ["id"] };
  let leftOpen = 0;
  async function launch(limit = { "read_limit.rows_per_second": 1000 }) {
    leftOpen += (await kafka.openTransactions()).length;
    writeFileSync(join(cwd, "job.json"), jobOf(source, sink, { parallelism: 2, "checkpoint.interval": 30, ...limit }));
    return start(["run", "job.json", "--verbose", "--resume"], { cwd });
  }

  const afterCheckpoints = ({ child, output }) =>
    vi.waitUntil(() => output.stderr.split("is complete").length > 2 || child.exitCode !== null, PATIENT);
  await killRepeatedly(() => launch(), server, seeded(`${SEED}/kafka-sink`), afterCheckpoints);
  const before = (await kafka.read("once")).length;
  expect(await (await launch({})).ended).toMatchObject({ code: 0 });

  expect((await kafka.read("once")).map(({ value }) => value).sort()).toEqual(lines.sort());
  expect(await kafka.openTransactions()).toEqual([]);
  console.info(`${KILLS} kills after ${before} messages in all, which left ${leftOpen} open transactions.`);
  expect(Math.min(before, leftOpen)).toBeGreaterThan(0);
});
