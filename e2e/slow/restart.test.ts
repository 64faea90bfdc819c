import { createKeyspace, startCassandra } from "@outfall/test-cassandra";
import { afterAll, expect, test, vi } from "vitest";
import { jobOf, numberedRows, reportOf, start } from "../outfall.fixture.ts";

const ROWS = 200_000;
const node = await startCassandra({ durable: true });
afterAll(() => node.stop());

test("a load rides out a node that is killed and restarted", { timeout: 300_000 }, async () => {
  const db = await createKeyspace(node.address);
  await db.run("CREATE TABLE t (id int PRIMARY KEY, tags list<text>)");
  const input = jobOf(numberedRows(ROWS, { tags: "array<string>" }), {
    plugin_name: "Cassandra",
    ...db.options,
    table: "t",
  });
  const { ended } = start(["run", "--json", "-"], { input });

  await vi.waitUntil(async () => (await db.select("SELECT id FROM t LIMIT 2000")).length === 2000, { timeout: 60_000 });
  // The node would otherwise prepare its statements again by itself when it starts.
  await db.run("TRUNCATE system.prepared_statements");
  await db.client.shutdown();
  await node.restart();

  const result = await ended;
  expect(result.stderr).toContain("will be tried again");
  expect(reportOf(result)).toMatchObject({ status: "done", written: ROWS });

  const reader = await createKeyspace(node.address);
  const rows = await reader.select(`SELECT tags FROM "${db.options.keyspace}".t`);
  await reader.drop();
  expect(rows.filter(({ tags }) => tags.length === 5)).toHaveLength(ROWS);
});
