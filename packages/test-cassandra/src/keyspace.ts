import { randomBytes } from "node:crypto";
import type { Client, types } from "cassandra-driver";
import { type Address, connect, LOGIN } from "./client.ts";

export interface TestKeyspace {
  readonly client: Client;
  /** The connection options of a Cassandra source or sink for this keyspace. */
  readonly options: { host: Address; keyspace: string; username: string; password: string };
  /** Runs statements one after the other. */
  run(...statements: string[]): Promise<void>;
  /** All rows of a query, over all its pages. */
  select(query: string): Promise<types.Row[]>;
  drop(): Promise<void>;
}

/** Makes an empty keyspace, by default on the test run's node and with a new name that needs quoting. */
export async function createKeyspace(
  address = process.env.OUTFALL_TEST_CASSANDRA,
  keyspace = `Test_${randomBytes(6).toString("hex")}`,
): Promise<TestKeyspace> {
  if (!address) throw new Error('No Cassandra is running: add "@outfall/test-cassandra/global-setup" to globalSetup.');
  const client = await connect(address);
  const run = async (...statements: string[]): Promise<void> => {
    for (const statement of statements) await client.execute(statement);
  };
  await run(
    `CREATE KEYSPACE "${keyspace}" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}`,
    `USE "${keyspace}"`,
  );
  return {
    client,
    options: { host: address, keyspace, ...LOGIN },
    run,
    async select(query) {
      const rows: types.Row[] = [];
      for await (const row of await client.execute(query)) rows.push(row);
      return rows;
    },
    drop: () => run(`DROP KEYSPACE "${keyspace}"`).finally(() => client.shutdown()),
  };
}
