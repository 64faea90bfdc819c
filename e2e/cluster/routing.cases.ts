import { cassandraSink } from "@outfall/connector-cassandra";
import { createKeyspace, Wiretap } from "@outfall/test-cassandra";
import { runJob, use } from "outfall";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cluster } from "./cluster.fixture.ts";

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

describe("behind port forwards, where the addresses that the nodes announce lead nowhere,", () => {
  async function forwarded() {
    const db = await createKeyspace(cluster.nodes[0].address);
    await db.run("CREATE TABLE t (id int PRIMARY KEY)");
    // Each has a port of its own, on which no other node listens.
    const forwards = await Promise.all(cluster.nodes.slice(0, 2).map(({ address }) => Wiretap.open(address)));
    onTestFinished(() => Promise.all([db.drop(), ...forwards.map((forward) => forward.close())]));
    const warnings = [];
    const logger = { debug() {}, info() {}, warn: (message) => warnings.push(message) };
    const host = forwards.map(({ address }) => address).join();
    const load = (rows, options) =>
      runJob(
        {
          source: { rows, schema: { fields: { id: "int" } } },
          sink: use(cassandraSink, { ...db.options, host, table: "t", batch_size: 50, ...options }),
        },
        { logger },
      );
    return { db, forwards, warnings, load };
  }

  test("a job is told of contact_points_only", async () => {
    const { load, warnings } = await forwarded();
    await load([{ id: 1 }]);
    expect(warnings).toEqual([expect.stringMatching(/cannot be reached: 127.0.0.*contact_points_only = true/)]);
  });

  test("contact_points_only uses every contact point, and outlasts the loss of one", async () => {
    const { db, forwards, load, warnings } = await forwarded();
    async function* rows() {
      for (let id = 0; id < 4000; id++) {
        if (id === 2500) {
          expect(warnings).toEqual([]);
          await vi.waitUntil(() => forwards.every(({ batches }) => batches.length > 0), { timeout: 30_000 });
          await forwards[0].close();
        }
        yield { id };
      }
    }
    await load(rows(), { contact_points_only: true });
    expect(await db.select("SELECT id FROM t")).toHaveLength(4000);
  });
});
