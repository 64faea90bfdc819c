import { createHash } from "node:crypto";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { createKeyspace, startCassandra, type TestKeyspace } from "@outfall/test-cassandra";
import { type Measurement, measure } from "./measure.ts";
import { USERS_COLUMNS, usersOptions } from "./workload.ts";

const MAX_CPU_RATIO = 0.4;
const MAX_PEAK_MB = 250;
const WARM_UP_ROWS = 200_000;
const OUTFALL = fileURLToPath(new URL("../bin/outfall.js", import.meta.resolve("outfall")));
const BASELINE = fileURLToPath(new URL("execute-concurrent.js", import.meta.url));

const { values } = parseArgs({ options: { rows: { type: "string", default: "1000000" } } });
const rows = Number(values.rows);

const node = await startCassandra({ heapMiB: 2048 });
const keyspace = await createKeyspace(node.address, "bench");
try {
  await compare(keyspace);
} finally {
  await keyspace.client.shutdown();
  await node.stop();
}

async function compare({ options: connection, run }: TestKeyspace): Promise<void> {
  const fake = (count: number): object => ({ plugin_name: "FakeSource", ...usersOptions(count) });
  const cassandra = (table: string): object => ({ plugin_name: "Cassandra", ...connection, table });
  const outfall = (source: object, sink: object, command = "run"): Promise<Measurement> =>
    measure(OUTFALL, [command, "-"], JSON.stringify({ source: [source], sink: [sink] }));
  const baseline = (count: number, table: string): Promise<Measurement> =>
    measure(BASELINE, [], JSON.stringify({ connection, table, source: fake(count) }));

  for (const table of ["warm_up", "by_driver", "users", "users2", "users3"])
    await run(`CREATE TABLE ${table} ${USERS_COLUMNS}`);
  await outfall(fake(Math.min(rows, WARM_UP_ROWS)), cassandra("warm_up"));
  await baseline(Math.min(rows, WARM_UP_ROWS), "warm_up");

  const load = await outfall(fake(rows), cassandra("users"));
  const driver = await baseline(rows, "by_driver");
  const copy = await outfall(cassandra("users"), cassandra("users2"));
  const withTimes = { ...cassandra("users"), preserve_timestamps: true };
  const faithful = await outfall(withTimes, cassandra("users3"));
  const verified = await outfall(withTimes, cassandra("users3"), "verify");
  const faithfulTable = await readBack("users3");
  const driverCpu = Number(driver.stdout);

  const results = [
    { work: "Outfall, FakeSource to Cassandra", ...load, ...(await readBack("users")) },
    { work: "executeConcurrent, the same rows", ...driver, cpuSeconds: driverCpu, ...(await readBack("by_driver")) },
    { work: "Outfall, table to table", ...copy, ...(await readBack("users2")) },
    { work: "The same with `preserve_timestamps`", ...faithful, ...faithfulTable },
    { work: "`outfall verify` of that copy", ...verified, ...faithfulTable },
  ];
  console.log(`\n${rows} rows; Node ${process.version}; ${cpus().length} cores, ${cpus()[0]?.model}\n`);
  console.log("| Work | Wall s | Client CPU s | Peak MB | Rows stored |\n|---|---|---|---|---|");
  for (const { work, wallSeconds, cpuSeconds, peakMB, stored } of results) {
    console.log(
      `| ${work} | ${wallSeconds.toFixed(1)} | ${cpuSeconds.toFixed(1)} | ${peakMB.toFixed(0)} | ${stored} |`,
    );
  }

  const ratio = load.cpuSeconds / driverCpu;
  const batchWarnings = node.log().match(/\b(WARN|ERROR)\b.*\b[Bb]atch\b/g)?.length ?? 0;
  const checks = {
    [`every table has ${rows} rows`]: results.every(({ stored }) => stored === rows),
    "all tables hold the same values": new Set(results.map(({ digest }) => digest)).size === 1,
    [`the server logged no batch warning (${batchWarnings})`]: batchWarnings === 0,
    [`the load and the plain copy stayed under ${MAX_PEAK_MB} MB`]: Math.max(load.peakMB, copy.peakMB) < MAX_PEAK_MB,
    [`the load took at most ${MAX_CPU_RATIO} of executeConcurrent's CPU (${ratio.toFixed(2)})`]: ratio <= MAX_CPU_RATIO,
  };
  console.log();
  for (const [check, holds] of Object.entries(checks)) console.log(`${holds ? "ok  " : "FAIL"} ${check}`);
  if (Object.values(checks).includes(false)) process.exitCode = 1;
}

/** Pages through a table with the plain driver. Equal tables come back in the same order. */
async function readBack(table: string): Promise<{ stored: number; digest: string }> {
  const hash = createHash("sha256");
  let stored = 0;
  for await (const row of await keyspace.client.execute(`SELECT * FROM ${table}`)) {
    hash.update(`${row.values().join()}\n`);
    stored++;
  }
  return { stored, digest: hash.digest("hex") };
}
