// The sources whose lag is measured.
import { createPostgresUsers } from "./postgresql.ts";
import type { Server } from "./server.ts";

/** Of this many changes, the first is an insert that is looked for in Cassandra. */
export const GROUP = 10;
/** The row that a source has from the start. Its arrival shows that the job is running. */
export const FIRST_ID = -1;

export interface Feed {
  readonly name: string;
  /** The name of the source's table or topic, and of the target. */
  readonly table: string;
  readonly url: string;
  readonly env?: Record<string, string>;
  openWriter(): Promise<{ writeGroup(firstId: number): Promise<unknown>; close?(): Promise<void> }>;
  close?(): Promise<unknown>;
}

/** Each change is its own transaction. Half are inserts, 40% updates and 10% deletes. */
export async function postgresFeed(server: Server, table: string): Promise<Feed> {
  const postgres = await server.postgres();
  const query = (text: string): Promise<unknown> => postgres.query("postgres", text);
  await query(`${createPostgresUsers(table)}; INSERT INTO ${table} (id) VALUES (${FIRST_ID})`);
  const insert = `INSERT INTO ${table} VALUES ($1, 'name', 30, 1.5, 'city', repeat('x', 60))`;
  return {
    name: "PostgreSQL",
    table,
    url: `postgres://${postgres.user}@127.0.0.1:${postgres.port}/postgres/${table}`,
    env: { PGPASSWORD: postgres.password },
    async openWriter() {
      const client = await postgres.connect("postgres");
      return {
        async writeGroup(id) {
          for (let row = 0; row < 5; row++) await client.query(insert, [id + row]);
          for (let row = 0; row < 4; row++)
            await client.query(`UPDATE ${table} SET age = 31 WHERE id = $1`, [id + row]);
          await client.query(`DELETE FROM ${table} WHERE id = $1`, [id + 4]);
        },
        close: () => client.end(),
      };
    },
    close: () => query("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE NOT active"),
  };
}

/** Each change is a JSON message with a new row, in a topic of four partitions. */
export async function kafkaFeed(server: Server, table: string): Promise<Feed> {
  const kafka = await server.kafka();
  const message = (id: number): { key: string; value: string } => ({
    key: `${id}`,
    value: JSON.stringify({ id, name: "name", age: 30, score: 1.5, city: "city", note: "x".repeat(60) }),
  });
  await kafka.createTopic(table, 4);
  await kafka.produce(table, [message(FIRST_ID)]);
  const writeGroup = (id: number): Promise<unknown> =>
    kafka.produce(
      table,
      Array.from({ length: GROUP }, (_, row) => message(id + row)),
    );
  return { name: "Kafka", table, url: `kafka://${kafka.broker}/${table}`, openWriter: async () => ({ writeGroup }) };
}
