// The baseline: the driver's own bulk helper. Prints the seconds of CPU spent inside it, which leaves out start-up
// and making the rows; Outfall's figure includes both.
import { json } from "node:stream/consumers";
import { defineOptions, defineSink, type Row } from "@outfall/connector-api";
import { Client, concurrent } from "cassandra-driver";
import { runJob } from "outfall";

const CONCURRENCY = 512;
/** Large enough that the pause between two calls is negligible, and small enough not to burden the collector. */
const ROWS_PER_CALL = 20_000;

const { connection, table, source } = (await json(process.stdin)) as {
  connection: { host: string; keyspace: string; username: string; password: string };
  table: string;
  source: object;
};
const client = new Client({
  contactPoints: [connection.host],
  localDataCenter: "datacenter1",
  keyspace: connection.keyspace,
  credentials: connection,
  encoding: { useBigIntAsLong: true },
});
await client.connect();

const insert = `INSERT INTO ${table} (id, name, age, score, city, note) VALUES (?, ?, ?, ?, ?, ?)`;
let pending: Row[] = [];
let cpuMicros = 0;

async function insertPending(): Promise<undefined> {
  if (pending.length === 0) return;
  const before = process.cpuUsage();
  await concurrent.executeConcurrent(client, insert, pending as unknown[][], { concurrencyLevel: CONCURRENCY });
  const { user, system } = process.cpuUsage(before);
  cpuMicros += user + system;
  pending = [];
}

const baseline = defineSink({
  name: "ExecuteConcurrent",
  description: "Inserts each row with the driver's executeConcurrent.",
  options: defineOptions({}),
  contract: {
    model: "upsert",
    delivery: "idempotent",
    primaryKey: "from-target",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
    schemaChanges: "reject",
  },
  createWriter: () => ({
    async write({ rows }) {
      if (pending.push(...rows) >= ROWS_PER_CALL) await insertPending();
    },
    prepareCommit: insertPending,
  }),
});

const job = { source: [source], sink: [{ plugin_name: baseline.name }] };
await runJob({ text: JSON.stringify(job) }, { plugins: [baseline] }).finally(() => client.shutdown());
console.log(cpuMicros / 1e6);
