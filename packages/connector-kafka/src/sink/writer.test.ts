import { setTimeout as sleep } from "node:timers/promises";
import { testSink } from "@outfall/connector-testkit";
import { startKafka } from "@outfall/test-kafka";
import { use } from "outfall";
import { afterAll, describe, expect, test } from "vitest";
import { withCluster } from "../cluster/cluster.ts";
import { attempt, eventually, given, newTopic, recorder, SCHEMA, times } from "../harness.fixture.ts";
import { kafkaSink, kafkaSource } from "../index.ts";
import { addPartitions, begin, createCommitter } from "./transactions.ts";

const kafka = await startKafka();
afterAll(() => kafka.stop());
const address = { "bootstrap.servers": kafka.broker };
const write = (options, source, run) => attempt({ source, sink: use(kafkaSink, { ...address, ...options }) }, run);
const valuesOf = async (topic) => (await kafka.read(topic)).map(({ value }) => value);

describe.each(["AT_LEAST_ONCE", "EXACTLY_ONCE"])("with %s", (semantics) => {
  testSink(kafkaSink, {
    async createTarget() {
      const topic = await newTopic(kafka, 2);
      return {
        options: { ...address, topic, semantics, transaction_prefix: semantics === "EXACTLY_ONCE" ? topic : undefined },
        read: async () => (await valuesOf(topic)).map((value) => JSON.parse(value)),
        badRow: { id: 0, name: "x".repeat(1_100_000) },
        countStaged: async () => (await kafka.openTransactions()).filter((id) => id.startsWith(`${topic}-`)).length,
      };
    },
  });
});

test("a key goes to the partition that Java's producer chooses, and a partition keeps its order", async () => {
  const [ours, theirs] = [await newTopic(kafka, 7), await newTopic(kafka, 7)];
  const rows = times(6000, (id) => [id, `é${"x".repeat(id % 400)}`]);
  await write({ topic: ours, partition_key_fields: ["name"] }, given({ rows }));
  await kafka.produce(
    theirs,
    rows.map(([id, name]) => ({ key: JSON.stringify({ name }), value: JSON.stringify({ id, name }) })),
  );
  const inPartitions = async (topic) => (await kafka.read(topic)).sort((a, b) => a.partition - b.partition);
  expect(await inPartitions(ours)).toEqual(await inPartitions(theirs));
});

test.each(["gzip", "snappy", "lz4"])("Java and the source read messages compressed with %s", async (codec) => {
  const topic = await newTopic(kafka);
  const rows = times(3000, (id) => [id, "x".repeat(100)]);
  await write({ topic, format: "text", "kafka.config": { "compression.type": codec } }, given({ rows }));
  expect(await valuesOf(topic)).toEqual(rows.map(String));
  const { seen, sink } = recorder();
  await attempt({ source: use(kafkaSource, { ...address, topic, format: "text", schema: SCHEMA }), sink });
  expect(seen.rows).toEqual(rows);
});

test("a column names the topic, which is created, and a value that is no name is a bad row", async () => {
  const rows = [
    [1, "a"],
    [2, "b"],
    [3, "no good"],
    [4, null],
  ];
  const { letters } = await write({ topic: "by-${name}", format: "text" }, given({ rows }), { keepsBadRows: true });
  expect([await valuesOf("by-a"), await valuesOf("by-b")]).toEqual([["1,a"], ["2,b"]]);
  expect(letters.map(({ origin }) => origin.row)).toEqual([3, 4]);
});

test("partition and assign_partitions choose the partition", async () => {
  const rows = [
    [1, "shoe"],
    [2, "hat"],
    [3, "coat"],
  ];
  const partitionsWith = async (options) => {
    const topic = await newTopic(kafka, 3);
    const { error } = await write({ topic, ...options }, given({ rows }));
    return (
      error ??
      (await kafka.read(topic)).sort((a, b) => a.value.localeCompare(b.value)).map(({ partition }) => partition)
    );
  };
  expect(await partitionsWith({ partition: 2 })).toEqual([2, 2, 2]);
  expect(await partitionsWith({ assign_partitions: ["hat", "shoe"] })).toEqual([1, 0, 2]);
  expect(await partitionsWith({ partition: 3 })).toContain("too few");
});

const CHANGES = [
  ["INSERT", 1, "a"],
  ["UPDATE_BEFORE", 1, "a"],
  ["UPDATE_AFTER", 1, null],
  ["UPDATE_BEFORE", 1, null],
  ["UPDATE_AFTER", 2, "b"],
  ["DELETE", 2, "b"],
];
const changes = { rows: CHANGES.map(([, ...row]) => row), kinds: CHANGES.map(([kind]) => kind) };

test.each(["debezium_json", "canal_json"])(
  "%s is keyed by the primary key, and gives the changes back",
  async (format) => {
    const topic = await newTopic(kafka);
    await write({ topic, format }, given(changes, { ...SCHEMA, primaryKey: { columnNames: ["id"] } }));
    expect((await kafka.read(topic)).map(({ key }) => JSON.parse(key).id)).toEqual([1, 1, 1, 2, 2]);
    const { seen, sink } = recorder();
    await attempt({ source: use(kafkaSource, { ...address, topic, format, schema: SCHEMA }), sink });
    expect(seen.rows).toEqual([[1, "a"], CHANGES[1], CHANGES[2], ["DELETE", 1, null], [2, "b"], CHANGES[5]]);
  },
);

test("routing that would put the changes of a row out of order is refused, or gives a warning", async () => {
  const options = { topic: await newTopic(kafka, 2), format: "canal_json" };
  const source = given(changes, { ...SCHEMA, primaryKey: { columnNames: ["id"] } });
  expect((await write({ ...options, assign_partitions: ["a"] }, source)).error).toContain("lose their order");
  const { warnings } = await write({ ...options, partition_key_fields: ["name"] }, source);
  expect(warnings).toEqual([expect.stringContaining('"name" is not in the primary key')]);
});

test("what a format cannot hold is a bad row", async () => {
  const topic = await newTopic(kafka);
  expect((await write({ topic }, given(changes), { keepsBadRows: true })).report).toMatchObject({
    written: 1,
    rejected: 5,
  });
  expect((await write({ topic, format: "text" }, given({ rows: [[1, "a,b"]] }))).error).toContain(
    "holds the field_delimiter",
  );
});

test("a transaction that has timed out is not taken for committed", async () => {
  const topic = await newTopic(kafka);
  const options = { ...address, transaction_prefix: "late", "kafka.config": { "transaction.timeout.ms": 300 } };
  const context = { logger: { debug() {}, warn() {} }, signal: new AbortController().signal };
  const transaction = await withCluster(options, context, async (cluster) => {
    await eventually(() => begin(cluster, options, "warm-up"));
    const begun = await begin(cluster, options, "late-1");
    await addPartitions(cluster, begun, [{ topic, index: 0 }]);
    return begun;
  });
  expect(Object.keys(transaction)).toEqual(["version", "id", "producerId", "epoch"]);
  while ((await kafka.openTransactions()).includes("late-1")) await sleep(100);
  const committer = createCommitter(options, context);
  await expect(committer.commit([transaction])).rejects.toThrow("older than transaction.timeout.ms");
  committer.close();
});

test("settings without an effect are reported", async () => {
  const config = { acks: 1, "linger.ms": 5 };
  const { warnings } = await write({ topic: await newTopic(kafka), "kafka.config": config }, given({ rows: [] }));
  expect(warnings).toEqual([expect.stringContaining("linger.ms"), expect.stringContaining("acks")]);
});

test.each(["AT_LEAST_ONCE", "EXACTLY_ONCE"])(
  "batches are split for a topic with a small limit, with %s",
  async (semantics) => {
    const topic = `small-${semantics}`;
    await kafka.createTopic(topic, 2, { "max.message.bytes": "20000" });
    const rows = times(6000, (id) => [id, "x".repeat(200)]);
    const options = { topic, semantics, partition_key_fields: ["id"] };
    expect((await write(options, given({ rows }))).error).toBeUndefined();
    const messages = await kafka.read(topic);
    const idsIn = (some) =>
      some.map(({ key, value }) => (key === `{"id":${JSON.parse(value).id}}` ? JSON.parse(key).id : -1));
    const ascending = (ids) => ids.toSorted((a, b) => a - b);
    expect(ascending(idsIn(messages))).toEqual(rows.map(([id]) => id));
    const first = idsIn(messages.filter(({ partition }) => partition === 0));
    expect(first).toEqual(ascending(first));
    expect((await write(options, given({ rows: [[1, "x".repeat(30_000)]] }))).error).toContain("max.message.bytes");
  },
);

test.each([false, true])(
  "a topic that is deleted during a load fails the job, if it is created again: %s",
  async (isCreated) => {
    const topic = await newTopic(kafka);
    async function* rows() {
      yield* times(3000, (id) => ({ id, name: "x".repeat(1000) }));
      await eventually(async () => expect(await kafka.count(topic)).toBeGreaterThan(0));
      await kafka.deleteTopic(topic);
      if (isCreated) await eventually(() => kafka.createTopic(topic));
      yield { id: -1, name: "" };
    }
    expect((await write({ topic }, { rows: rows(), schema: SCHEMA })).error).toMatch(/was deleted.* a new run/s);
  },
);
