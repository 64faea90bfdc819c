// How long a change needs from its source to Cassandra, under `outfall copy --follow` with its default options.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createTable, USERS } from "./datasets.ts";
import { type Feed, FIRST_ID, GROUP } from "./feeds.ts";
import type { Server } from "./server.ts";
import { OUTFALL_BIN } from "./tools/node.ts";
import type { Stage } from "./works.ts";

const CHANGES_PER_SECOND = 1000;
/** One connection could not commit fast enough on a slow disk. */
const WRITERS = 8;
const POLL_MS = 20;
const GIVE_UP_MS = 30_000;

export interface Lag {
  readonly source: string;
  readonly seconds: number;
  readonly changesPerSecond: number;
  readonly medianSeconds: number;
  readonly p99Seconds: number;
  readonly maxSeconds: number;
  /** The peak after a quarter of the time. */
  readonly earlyPeakMB: number;
  readonly peakMB: number;
}

export async function measureLag({ server, folder }: Stage, feed: Feed, seconds: number): Promise<Lag> {
  const { host, keyspace, username, password } = server.connection;
  const { name: source, table } = feed;
  await server.run(createTable(USERS, table));
  await server.quiet();
  const words = [OUTFALL_BIN, "copy", feed.url, `cassandra://${host}/${keyspace}/${table}`, "--follow"];
  const env = { ...feed.env, CASSANDRA_USERNAME: username, CASSANDRA_PASSWORD: password };
  const job = spawn(process.execPath, words, { cwd: folder, env, stdio: "inherit" });
  const ended = once(job, "exit");
  const peak = (): number =>
    (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${job.pid}/status`, "utf8"))?.[1]) * 1024) / 1e6;
  try {
    await watch(server, table, new Map([[FIRST_ID, performance.now()]]), () => false);
    const sent = new Map<number, number>();
    let isWriting = true;
    const writing = write(feed, seconds, sent).finally(() => {
      isWriting = false;
    });
    const [changesPerSecond, lags, earlyPeakMB] = await Promise.all([
      writing,
      watch(server, table, sent, () => isWriting),
      sleep((1000 * seconds) / 4).then(peak),
    ]);
    const at = (share: number): number => (lags[Math.ceil(share * lags.length) - 1] as number) / 1000;
    const times = { medianSeconds: at(0.5), p99Seconds: at(0.99), maxSeconds: at(1) };
    return { source, seconds, changesPerSecond, ...times, earlyPeakMB, peakMB: peak() };
  } finally {
    job.kill();
    await ended;
    await feed.close?.();
  }
}

/** Notes in `sent` when the first change of each group began. Returns the rate that was reached. */
async function write(feed: Feed, seconds: number, sent: Map<number, number>): Promise<number> {
  const groups = (CHANGES_PER_SECOND * seconds) / GROUP;
  const start = performance.now();
  async function writeGroups(first: number): Promise<void> {
    const writer = await feed.openWriter();
    for (let group = first; group < groups; group += WRITERS) {
      await sleep(Math.max(0, start + (1000 * GROUP * group) / CHANGES_PER_SECOND - performance.now()));
      sent.set(GROUP * group, performance.now());
      await writer.writeGroup(GROUP * group);
    }
    await writer.close?.();
  }
  await Promise.all(Array.from({ length: WRITERS }, (_, index) => writeGroups(index)));
  return (1000 * GROUP * groups) / (performance.now() - start);
}

/** Removes each id from `sent` when Cassandra has it. Returns the sorted lags in milliseconds. */
async function watch(
  server: Server,
  table: string,
  sent: Map<number, number>,
  isWriting: () => boolean,
): Promise<number[]> {
  const lags: number[] = [];
  while (isWriting() || sent.size > 0) {
    await sleep(POLL_MS);
    for (const row of await server.select(`SELECT id FROM ${table} WHERE id IN (${[...sent.keys()]})`)) {
      lags.push(performance.now() - (sent.get(Number(row.id)) as number));
      sent.delete(Number(row.id));
    }
    const [oldest = Infinity] = sent.values();
    if (performance.now() - oldest > GIVE_UP_MS) throw new Error("A change has not reached Cassandra.");
  }
  return lags.sort((a, b) => a - b);
}
