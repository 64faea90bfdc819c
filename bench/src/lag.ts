// How long a change needs from PostgreSQL to Cassandra, under `outfall copy --follow` with its default options.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Postgres } from "@outfall/test-postgresql";
import { createTable, USERS } from "./datasets.ts";
import { createPostgresUsers } from "./postgresql.ts";
import type { Server } from "./server.ts";
import { OUTFALL_BIN } from "./tools/node.ts";
import type { Stage } from "./works.ts";

const TABLE = "followed";
const CHANGES_PER_SECOND = 1000;
const SECONDS = 60;
/** One connection could not commit fast enough on a slow disk. */
const WRITERS = 8;
/** Of each ten changes, the first is an insert that is looked for in Cassandra. */
const GROUP = 10;
const POLL_MS = 20;
const GIVE_UP_MS = 30_000;

export interface Lag {
  readonly changesPerSecond: number;
  readonly medianSeconds: number;
  readonly p99Seconds: number;
  readonly maxSeconds: number;
  readonly peakMB: number;
}

export async function measureLag({ server, folder }: Stage): Promise<Lag> {
  const postgres = await server.postgres();
  const { host, keyspace, username, password } = server.connection;
  await postgres.query("postgres", `${createPostgresUsers(TABLE)}; INSERT INTO ${TABLE} (id) VALUES (-1)`);
  await server.run(createTable(USERS, TABLE));
  await server.quiet();
  const urls = [
    `postgres://${postgres.user}@127.0.0.1:${postgres.port}/postgres/${TABLE}`,
    `cassandra://${host}/${keyspace}/${TABLE}`,
  ];
  const env = { PGPASSWORD: postgres.password, CASSANDRA_USERNAME: username, CASSANDRA_PASSWORD: password };
  const job = spawn(process.execPath, [OUTFALL_BIN, "copy", ...urls, "--follow"], {
    cwd: folder,
    env,
    stdio: "inherit",
  });
  const ended = once(job, "exit");
  try {
    await watch(server, new Map([[-1, performance.now()]]), () => false);
    const sent = new Map<number, number>();
    let isWriting = true;
    const writing = write(postgres, sent).finally(() => {
      isWriting = false;
    });
    const [changesPerSecond, lags] = await Promise.all([writing, watch(server, sent, () => isWriting)]);
    const at = (share: number): number => (lags[Math.ceil(share * lags.length) - 1] as number) / 1000;
    const peakKiB = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${job.pid}/status`, "utf8"))?.[1]);
    return {
      changesPerSecond,
      medianSeconds: at(0.5),
      p99Seconds: at(0.99),
      maxSeconds: at(1),
      peakMB: (peakKiB * 1024) / 1e6,
    };
  } finally {
    job.kill();
    await ended;
    await postgres.query(
      "postgres",
      "SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE NOT active",
    );
  }
}

/** Each change is its own transaction. Half are inserts, 40% updates and 10% deletes. Returns the rate that was reached. */
async function write(postgres: Postgres, sent: Map<number, number>): Promise<number> {
  const groups = (CHANGES_PER_SECOND * SECONDS) / GROUP;
  const start = performance.now();
  const insert = `INSERT INTO ${TABLE} VALUES ($1, 'name', 30, 1.5, 'city', repeat('x', 60))`;
  async function writeGroups(first: number): Promise<void> {
    const client = await postgres.connect("postgres");
    for (let group = first; group < groups; group += WRITERS) {
      await sleep(Math.max(0, start + (1000 * GROUP * group) / CHANGES_PER_SECOND - performance.now()));
      const id = GROUP * group;
      sent.set(id, performance.now());
      for (let row = 0; row < 5; row++) await client.query(insert, [id + row]);
      for (let row = 0; row < 4; row++) await client.query(`UPDATE ${TABLE} SET age = 31 WHERE id = $1`, [id + row]);
      await client.query(`DELETE FROM ${TABLE} WHERE id = $1`, [id + 4]);
    }
    await client.end();
  }
  await Promise.all(Array.from({ length: WRITERS }, (_, index) => writeGroups(index)));
  return (1000 * GROUP * groups) / (performance.now() - start);
}

/** Removes each id from `sent` when Cassandra has it. Returns the sorted lags in milliseconds. */
async function watch(server: Server, sent: Map<number, number>, isWriting: () => boolean): Promise<number[]> {
  const lags: number[] = [];
  while (isWriting() || sent.size > 0) {
    await sleep(POLL_MS);
    for (const row of await server.select(`SELECT id FROM ${TABLE} WHERE id IN (${[...sent.keys()]})`)) {
      lags.push(performance.now() - (sent.get(Number(row.id)) as number));
      sent.delete(Number(row.id));
    }
    const [oldest = Infinity] = sent.values();
    if (performance.now() - oldest > GIVE_UP_MS) throw new Error("A change has not reached Cassandra.");
  }
  return lags.sort((a, b) => a - b);
}
