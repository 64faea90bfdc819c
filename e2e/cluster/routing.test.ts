import { cassandraSink } from "@outfall/connector-cassandra";
import { createKeyspace, startCluster } from "@outfall/test-cassandra";
import { runJob, use } from "outfall";
import { afterAll, expect, test } from "vitest";

const cluster = await startCluster();
afterAll(() => cluster.stop());

test("each node coordinates the requests for its own rows, and no others", async () => {
  const db = await createKeyspace(cluster.nodes[0].address);
  await db.run("CREATE TABLE t (id int PRIMARY KEY)");
  const { client, options } = db;

  // Equal shares would also come of taking the nodes in turn.
  const shares = [100, 1000, 3000];
  const missing = new Map(cluster.nodes.map(({ address }, index) => [address, shares[index]]));
  const rows = [];
  for (let id = 0; [...missing.values()].some((count) => count > 0); id++) {
    const key = Buffer.from(id.toString(16).padStart(8, "0"), "hex");
    const [{ address }] = client.metadata.getReplicas(options.keyspace, key);
    if (missing.get(address) > 0) rows.push({ id });
    missing.set(address, missing.get(address) - 1);
  }
  await runJob({
    source: { rows, schema: { fields: { id: "int" } } },
    sink: use(cassandraSink, { ...options, table: "t" }),
  });

  const countsOf = (view) =>
    Promise.all(
      cluster.nodes.map(async ({ address }) => {
        const query = `SELECT count FROM system_views.${view} WHERE keyspace_name = ? AND table_name = 't'`;
        return Number(
          (await client.execute(query, [options.keyspace], { host: client.hosts.get(address) })).first().count,
        );
      }),
    );
  expect(await countsOf("local_write_latency")).toEqual(shares);
  expect(await countsOf("coordinator_write_latency")).toEqual([10, 100, 300]);
  await db.drop();
});
