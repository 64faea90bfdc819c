import { once } from "node:events";
import { createServer } from "node:net";
import { createKeyspace } from "@outfall/test-cassandra";
import { expect, onTestFinished, test } from "vitest";
import { problemsOf, tableOf, useCassandra } from "../harness.fixture.ts";

const db = await useCassandra();
const table = await db.createTable("id int PRIMARY KEY");
const input = tableOf({ id: "int" });
const open = (options) => db.openWriter({ table, ...options }, input);

test("sources and sinks of any keyspace share the client of their cluster", async () => {
  const other = await createKeyspace();
  onTestFinished(() => other.drop());
  await other.run("CREATE TABLE a (id int PRIMARY KEY)", "CREATE TABLE b (id int PRIMARY KEY)");
  const wiretap = await db.tap();
  const host = wiretap.address;
  await open({ host });
  const sockets = wiretap.openSockets;
  await db.read({ host, keyspace: other.options.keyspace, tables: "*" });
  await open({ host, keyspace: other.options.keyspace, table: "a" });
  expect(wiretap.openSockets).toBe(sockets);
});

test("a node is reached over IPv6", async () => {
  const wiretap = await db.tap({ host: "::1" });
  await db.write({ table, host: wiretap.address }, input, [[6]]);
  expect([wiretap.address, await db.values(`SELECT id FROM ${table}`)]).toEqual([
    expect.stringContaining("[::1]:"),
    [[6]],
  ]);
});

test("a level that the cluster cannot meet is refused while planning, with those that it can", async () => {
  const expected = {
    path: ["consistency_level"],
    message: expect.stringContaining("needs 2 replicas, and the keyspace has 1 up"),
    suggestion: "These levels work: LOCAL_ONE, ONE, LOCAL_QUORUM, QUORUM, EACH_QUORUM, ALL.",
  };
  expect(await problemsOf(open({ consistency_level: "TWO" }))).toEqual([expected]);
  for (const what of [{ table }, { cql: `select count(*) from ${table}` }]) {
    expect(await problemsOf(db.read({ ...what, consistency_level: "TWO" }))).toEqual([expected]);
  }
});

test("a node that does not answer is given up after request_timeout_ms", async () => {
  const wiretap = await db.tap();
  wiretap.onResponse = () => new Promise(() => {});
  await expect(open({ host: wiretap.address, request_timeout_ms: 200 })).rejects.toMatchObject({
    transient: true,
    message: expect.stringContaining("timeout 200 ms"),
  });
});

test("a handshake that gets no answer is given up after connect_timeout_ms", async () => {
  const silent = createServer((socket) => socket.resume());
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  const options = { host: `127.0.0.1:${silent.address().port}`, tls: true, connect_timeout_ms: 200 };
  await expect(open({ ...options, request_timeout_ms: 600_000 })).rejects.toThrow("Connection timeout");
});

test("TLS to a node that has none never falls back to plain text", async () => {
  await expect(open({ tls: true })).rejects.toThrow("TLS on this port");
});

test.each([
  [{ tls_ca_file: "absent.pem" }, "cannot be read (ENOENT)"],
  [{ tls_ca_file: import.meta.filename }, "holds no certificate"],
  [{ secure_connect_bundle: "absent.zip", host: null }, "ENOENT"],
])("%j is refused while planning", async (options, message) => {
  expect(await problemsOf(open(options))).toMatchObject([
    { path: [Object.keys(options)[0]], message: expect.stringContaining(message) },
  ]);
});

test.each([{ tls_verify: false }, { tls: false, tls_ca_file: "ca.pem" }])(
  "%j is refused, as it has no effect",
  async (options) => {
    await expect(open(options)).rejects.toThrow("has no effect here");
  },
);
