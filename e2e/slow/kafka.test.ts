import { createKeyspace } from "@outfall/test-cassandra";
import { startKafka } from "@outfall/test-kafka";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { userWith } from "../commands/user.fixture.ts";
import { installExample } from "../guides.fixture.ts";
import { outfall, start } from "../outfall.fixture.ts";
import { runCapped } from "./capped.fixture.ts";

const kafka = await startKafka();
afterAll(() => kafka.stop());
const url = (topic) => `kafka://${kafka.broker}/${topic}`;

test("a file goes to a topic and back, as often as it is read", async () => {
  const csv = 'id,name\n1,"Lee, Bo"\n2,Zoë\n';
  expect(await outfall(["copy", "-", url("people"), "--to", "key=id"], { input: csv })).toMatchObject({ code: 0 });
  expect((await kafka.read("people")).map(({ key }) => key)).toEqual(['{"id":"1"}', '{"id":"2"}']);
  for (const _ of [1, 2]) expect((await outfall(["copy", url("people"), "-"])).stdout).toBe(csv);
  expect((await outfall(["count", url("people")])).stdout).toBe("2\n");
  // The rows after the limit were fetched, but they must not count as read.
  await outfall(["copy", url("people"), "-", "--limit", "1", "--from", "group=peek"]);
  expect((await outfall(["copy", url("people"), "-", "--from", "group=peek"])).stdout).toContain("2,Zoë");
});

test("an installed format writes and reads messages, unless it is a container", async () => {
  const user = userWith({ "a.csv": "id,name\n1,\n2,Zoë\n" });
  installExample(user.cwd, "add-a-format.md");
  await user.succeed(["copy", "a.csv", url("ltsv"), "--to", "format=ltsv"]);
  expect((await kafka.read("ltsv")).map(({ value }) => value)).toEqual(["id:1\n", "id:2\tname:Zoë\n"]);
  expect((await user.succeed(["copy", url("ltsv"), "-", "--from", "format=ltsv"])).stdout).toBe(user.read("a.csv"));
  expect((await user.run(["copy", "a.csv", url("ltsv"), "--to", "format=avro"])).stderr).toContain(
    "cannot be written as avro",
  );
});

test("--follow takes the columns from the table if the topic is empty, and commits its group's offsets", async () => {
  const db = await createKeyspace();
  onTestFinished(() => db.drop());
  await db.run("CREATE TABLE orders (id int PRIMARY KEY, total decimal, tags set<text>)");
  await kafka.createTopic("orders");
  const { host, keyspace, username, password } = db.options;
  const env = { CASSANDRA_USERNAME: username, CASSANDRA_PASSWORD: password };
  const job = start(["copy", url("orders"), `cassandra://${host}/${keyspace}/orders`, "--follow", "--verbose"], {
    env,
  });
  const patient = { timeout: 60_000, interval: 50 };
  await vi.waitUntil(() => job.output.stderr.includes("is complete") || job.child.exitCode !== null, patient);
  await kafka.produce("orders", ['{"id": 1, "total": 19.90, "tags": ["a"]}']);
  const stored = async () => (await db.select("SELECT JSON * FROM orders")).map((row) => row["[json]"]);
  await vi.waitUntil(async () => (await stored()).length > 0 || job.child.exitCode !== null, patient);
  job.child.kill("SIGTERM");
  expect(await job.ended).toMatchObject({ code: 0 });
  expect(await stored()).toEqual(['{"id": 1, "tags": ["a"], "total": 19.90}']);
  expect(await kafka.groupOffsets("outfall-orders")).toEqual({ "orders-0": 1 });
});

test("the tests' Java client gives its answers, though the JVM has messages of its own", async () => {
  // This log goes to standard output, as the JVM's warnings do.
  vi.stubEnv("JAVA_TOOL_OPTIONS", "-Xlog:gc");
  onTestFinished(() => vi.unstubAllEnvs());
  const noisy = await startKafka();
  onTestFinished(() => noisy.stop());
  await noisy.createTopic("one");
  expect(await noisy.produce("one", ["a"])).toEqual([0]);
  expect(await noisy.read("one")).toEqual([{ partition: 0, key: null, value: "a" }]);
});

test("the columns of a topic of large messages are found in little memory", async () => {
  await kafka.createTopic("large");
  const messages = Array(100).fill(JSON.stringify({ text: "x".repeat(400_000) }));
  for (let sent = 0; sent < 3000; sent += messages.length)
    await kafka.produce("large", messages, { compression: "zstd" });
  expect(await runCapped(userWith(), ["copy", url("large"), "a.json", "--limit", "1"])).toMatchObject({ code: 0 });
});
