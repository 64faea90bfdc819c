import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createKeyspace, type JvmNode, startFromJars, type TestKeyspace } from "@outfall/test-cassandra";

export type Connection = TestKeyspace["options"];

const HEAP_MIB = 2048;
/** The unit of times in /proc. */
const TICKS_PER_SECOND = 100;
const QUIET = { lookMs: 300, cpuSeconds: 0.03 };
/** Counting a whole table in one query would time out. */
const COUNTED_RANGES = 256n;
const PATIENT = { socketOptions: { readTimeout: 120_000 } };

/** The node that all tools work against. */
export class Server {
  private constructor(
    private readonly node: JvmNode,
    private readonly keyspace: TestKeyspace,
  ) {}

  static async start(): Promise<Server> {
    const node = await startFromJars({ heapMiB: HEAP_MIB });
    return new Server(node, await createKeyspace(node.address, "bench", PATIENT));
  }

  get connection(): Connection {
    return this.keyspace.options;
  }

  get cpuSeconds(): number {
    const [user, system] = readFileSync(`/proc/${this.node.pid()}/stat`, "utf8").split(" ").slice(13, 15);
    return (Number(user) + Number(system)) / TICKS_PER_SECOND;
  }

  get batchWarnings(): number {
    return this.node.log().match(/\b(WARN|ERROR)\b.*\b[Bb]atch\b/g)?.length ?? 0;
  }

  run(...statements: string[]): Promise<void> {
    return this.keyspace.run(...statements);
  }

  /** Waits until flushes and compactions have ended, so that their cost is not attributed to the next tool. */
  async quiet(): Promise<void> {
    for (let before = Number.NEGATIVE_INFINITY; this.cpuSeconds - before > QUIET.cpuSeconds; ) {
      before = this.cpuSeconds;
      await sleep(QUIET.lookMs);
    }
  }

  async countRows(table: string, partitionKey: string): Promise<number> {
    const step = 2n ** 64n / COUNTED_RANGES;
    const token = `token(${partitionKey})`;
    const countFrom = async (start: bigint, end: bigint): Promise<number> => {
      let rows = 0;
      for (let low = start; low < end; low += step) {
        const query = `SELECT count(*) FROM ${table} WHERE ${token} >= ${low} AND ${token} <= ${low + step - 1n}`;
        rows += Number((await this.keyspace.select(query))[0]?.count);
      }
      return rows;
    };
    const [lower, upper] = await Promise.all([countFrom(-(2n ** 63n), 0n), countFrom(0n, 2n ** 63n)]);
    return lower + upper;
  }

  async stop(): Promise<void> {
    await this.keyspace.client.shutdown();
    await this.node.stop();
  }
}
