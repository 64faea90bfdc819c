import { createKeyspace } from "@outfall/test-cassandra";
import { expect, test } from "vitest";
import { loginOf, urlOf, userWith } from "../commands/user.fixture.ts";
import { reportOf } from "../outfall.fixture.ts";
import { cluster } from "./cluster.fixture.ts";

test("a migration creates its schema on every node before the first row", { timeout: 600_000 }, async () => {
  const { address } = cluster.nodes[0];
  const old = await createKeyspace(address);
  await old.run("CREATE TABLE t (id int PRIMARY KEY, v int)");
  await Promise.all(Array.from({ length: 300 }, (_, id) => old.run(`INSERT INTO t (id, v) VALUES (${id}, ${id})`)));
  const keyspace = `${old.options.keyspace}_2`;
  const to = ["--to", "replication=3", "--to", "consistency_level=ALL"];
  const result = await userWith({}, loginOf(old)).succeed([
    "migrate",
    urlOf(old),
    `cassandra://${address}/${keyspace}`,
    ...to,
    "--json",
  ]);
  expect(reportOf(result)).toMatchObject({ status: "equal", written: 300, verification: { read: 300 } });
  const next = await createKeyspace(address, keyspace, { exists: true });
  expect(await next.bytes("t")).toEqual(await old.bytes("t"));
  await next.drop();
  await old.drop();
});
