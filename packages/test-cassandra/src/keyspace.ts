import { randomBytes } from "node:crypto";
import type { Client, ClientOptions, types } from "cassandra-driver";
import { type Address, connect, LOGIN } from "./client.ts";
import { selectBytes, selectTimes, type Times } from "./undecoded.ts";

export interface TestKeyspace {
  readonly client: Client;
  /** The connection options of a Cassandra source or sink for this keyspace. */
  readonly options: { host: Address; keyspace: string; username: string; password: string };
  /** Runs statements one after the other. */
  run(...statements: string[]): Promise<void>;
  /** All rows of a query, over all its pages. */
  select(query: string): Promise<types.Row[]>;
  /** Each cell of a small table as the server sends it, in hexadecimal. */
  bytes(table: string): Promise<(string | null)[][]>;
  /** For each row of the table, `writetime` or `ttl` of each of these columns. */
  times(of: "writetime" | "ttl", table: string, columns: readonly string[]): Promise<Times[][]>;
  drop(): Promise<void>;
}

/** Makes an empty keyspace, by default on the test run's node and with a new name that needs quoting. With `exists`, only connects. */
export async function createKeyspace(
  address = process.env.OUTFALL_TEST_CASSANDRA,
  keyspace = `Test_${randomBytes(6).toString("hex")}`,
  { replicas = 1, exists = false, ...clientOptions }: ClientOptions & { replicas?: number; exists?: boolean } = {},
): Promise<TestKeyspace> {
  if (!address) throw new Error('No Cassandra is running: add "@outfall/test-cassandra/global-setup" to globalSetup.');
  const client = await connect(address, clientOptions);
  const run = async (...statements: string[]): Promise<void> => {
    for (const statement of statements) await client.execute(statement);
  };
  const replication = `{'class': 'SimpleStrategy', 'replication_factor': ${replicas}}`;
  if (!exists) await run(`CREATE KEYSPACE "${keyspace}" WITH replication = ${replication}`);
  await run(`USE "${keyspace}"`);
  return {
    client,
    options: { host: address, keyspace, ...LOGIN },
    run,
    async select(query) {
      const rows: types.Row[] = [];
      for await (const row of await client.execute(query)) rows.push(row);
      return rows;
    },
    bytes: (table) => selectBytes(address, `SELECT * FROM "${keyspace}".${table}`),
    times: (of, table, columns) =>
      selectTimes(address, `SELECT ${columns.map((name) => `${of}(${name})`)} FROM "${keyspace}".${table}`),
    drop: () => run(`DROP KEYSPACE "${keyspace}"`).finally(() => client.shutdown()),
  };
}
