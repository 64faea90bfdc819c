import { setTimeout as sleep } from "node:timers/promises";
import { defineOptions, defineSource, tableOption } from "@outfall/connector-api";
import { cassandraSink } from "@outfall/connector-cassandra";
import { connect, createKeyspace, Wiretap } from "@outfall/test-cassandra";
import { runJob } from "outfall";
import { expect, onTestFinished, test, vi } from "vitest";
import { jobOf, numberedRows, outfall, reportOf, scratchFolder, start } from "../outfall.fixture.ts";
import { cluster } from "./cluster.fixture.ts";

const QUORUM = 4;
const LONG = { timeout: 600_000 };
const [first, second, third] = cluster.nodes;

async function createTable(definition) {
  const db = await createKeyspace(first.address, undefined, { replicas: 3 });
  await db.run(`CREATE TABLE t (${definition})`, `CREATE TABLE copy (${definition})`);
  await db.client.shutdown();
  const sink = { plugin_name: "Cassandra", ...db.options, table: "t", consistency_level: "LOCAL_QUORUM" };
  return { sink, select: (query) => selectAnew(query.replace("FROM ", `FROM "${db.options.keyspace}".`)) };
}

/** With a client that has not been through the faults. */
async function selectAnew(query) {
  const client = await connect(first.address, { queryOptions: { consistency: QUORUM } });
  try {
    const rows = [];
    for await (const row of await client.execute(query)) rows.push(row);
    return rows;
  } finally {
    await client.shutdown();
  }
}

/** A source that outlasts the faults, however long the machine takes over them. */
function countingUntil(faults) {
  return defineSource({
    name: "Counting",
    description: "",
    options: defineOptions({}),
    plan: () => ({
      tables: [tableOption.parse({ fields: { id: "int", tags: "array<int>" } })],
      splits: [{ id: "all", data: {} }],
    }),
    createReader: () => ({
      async *read(_, from = 0) {
        for (let next = from; !faults.areOver; next += 200) {
          const rows = Array.from({ length: 200 }, (_, index) => [next + index, [next + index, 0]]);
          yield { type: "rows", tableId: "", batch: { rows }, position: next + 200 };
        }
      },
    }),
  });
}

/** One proxy before each node, all on one port, so that the driver reaches every node through its own. */
async function tapAll() {
  const taps = [];
  for (const { address } of cluster.nodes) {
    const port = Number(taps[0]?.address.split(":")[1] ?? 0);
    taps.push(await Wiretap.open(address, { host: address.split(":")[0], port }));
  }
  onTestFinished(() => Promise.all(taps.map((tap) => tap.close())));
  const batches = () => taps.reduce((sum, tap) => sum + tap.batches.length, 0);
  const moreBatches = (count) => {
    const goal = batches() + count;
    return vi.waitUntil(() => batches() >= goal, { timeout: 180_000, interval: 100 });
  };
  return { taps, host: taps.map((tap) => tap.address).join(), moreBatches };
}

test(
  "a load ends by itself and whole, though a node is killed, one is paused and connections are cut",
  LONG,
  async () => {
    const { sink, select } = await createTable("id int PRIMARY KEY, tags list<int>");
    const { taps, host, moreBatches } = await tapAll();
    const faults = { areOver: false };
    const warnings = [];
    const env = { "read_limit.rows_per_second": 2000 };
    const running = runJob(
      { text: jobOf({ plugin_name: "Counting" }, { ...sink, host, batch_size: 200 }, env), name: "load.json" },
      {
        plugins: [countingUntil(faults), cassandraSink],
        stateDir: scratchFolder(),
        logger: { debug() {}, info() {}, warn: (message) => warnings.push(message) },
      },
    );

    await moreBatches(300);
    expect(taps.map((tap) => tap.batches.length > 0)).toEqual([true, true, true]);
    await second.kill();
    await moreBatches(300);
    await second.restart();
    await cluster.ready();

    await moreBatches(100);
    third.signal("SIGSTOP");
    // Longer than the request timeout.
    await sleep(15_000);
    await moreBatches(100);
    third.signal("SIGCONT");

    for (const tap of [...taps, ...taps]) {
      // In the middle of a request, so that its outcome is unknown.
      await new Promise((cut) => {
        for (const any of taps) {
          any.onResponse = (request) => {
            if (request.type !== "batch") return "pass";
            for (const other of taps) other.onResponse = () => "pass";
            tap.cut();
            cut();
            return "cut";
          };
        }
      });
      await moreBatches(30);
    }
    faults.areOver = true;

    const report = await running;
    expect(warnings.join()).toContain("will be tried again");
    expect(report).toMatchObject({ status: "done", written: report.read, unconfirmed: 0 });
    const stored = await select("SELECT id, tags FROM t");
    const right = stored.filter(({ id, tags }) => id < report.read && tags.join() === `${id},0`);
    expect([stored.length, right.length]).toEqual([report.read, report.read]);
  },
);

test(
  "with a node down, ALL fails at once with the levels that can be met, and a copy at a quorum works",
  LONG,
  async () => {
    const { sink, select } = await createTable("id int PRIMARY KEY, tags list<text>");
    const load = (options) => jobOf(numberedRows(300, { tags: "array<string>" }), { ...sink, ...options });
    await third.kill();
    onTestFinished(() => third.restart().then(cluster.ready), 300_000);
    const refused = await vi.waitUntil(
      async () => {
        const result = await outfall(["check", "-"], { input: load({ consistency_level: "ALL" }) });
        return result.code !== 0 && result;
      },
      { timeout: 120_000 },
    );
    expect(refused.code).toBe(1);
    expect(refused.stderr).toMatch(
      /needs 3 replicas, and the keyspace has 2 up\. These levels work: .*LOCAL_QUORUM, QUORUM, EACH_QUORUM\./,
    );

    expect((await outfall(["run", "-"], { input: load({}) })).code).toBe(0);
    const copy = jobOf({ ...sink, preserve_timestamps: true }, { ...sink, table: "copy" });
    for (const command of ["run", "run", "verify"])
      expect((await outfall([command, "-"], { input: copy })).code).toBe(0);
    expect((await select("SELECT tags FROM copy")).filter(({ tags }) => tags.length === 5)).toHaveLength(300);
  },
);

test("with all nodes down a load gives up, and --resume completes it", LONG, async () => {
  const rows = 40_000;
  const { sink, select } = await createTable("id int PRIMARY KEY, name text");
  const cwd = scratchFolder();
  const jobWith = (env) => jobOf(numberedRows(rows), sink, { "checkpoint.interval": 500, ...env });
  const input = jobWith({ "read_limit.rows_per_second": 2000, "job.retry.times": 1 });
  const { output, ended } = start(["run", "--json", "--verbose", "-"], { input, cwd });
  await vi.waitUntil(() => output.stderr.includes("Checkpoint 4 is complete"), { timeout: 120_000 });
  await Promise.all(cluster.nodes.map((node) => node.kill()));

  const failed = await ended;
  expect(failed.stderr).toMatch(/It was tried \d+ times.*Restart 1 of 1/);
  expect([failed.code, reportOf(failed)]).toMatchObject([1, { status: "failed", resumable: true }]);
  expect(reportOf(failed).written).toSatisfy((written) => written > 0 && written < rows);

  await Promise.all(cluster.nodes.map((node) => node.restart()));
  await cluster.ready();
  const resumed = await outfall(["run", "--json", "--resume", "-"], { input: jobWith({}), cwd });
  expect(resumed.stderr).toContain("Resuming run");
  expect([resumed.code, reportOf(resumed)]).toMatchObject([0, { status: "done", written: rows }]);
  expect(await select("SELECT id FROM t")).toHaveLength(rows);
});
