import type { SourcePlan, SourcePlanContext, Split, Table } from "@outfall/connector-api";
import { isOptionsError, OptionsError, optionError, tableId } from "@outfall/connector-api";
import { howToSet, nestProblem, suggestChoice } from "@outfall/connector-api/options";
import { holdsChanges, inferColumns, isDelimited, Messages, tablesOfTopics } from "@outfall/formats/messages";
import type { Cluster, Topic } from "../cluster/cluster.ts";
import { nameOf, type Partition, partitionsOf } from "../cluster/partitions.ts";
import {
  givenOffsets,
  groupOf,
  type KafkaSourceOptions,
  type TableOptions,
  tablesOf,
  topicNames,
  unusedSourceOptions,
  unusedTableOptions,
} from "./config.ts";
import { fetchOnce, outOfRange } from "./fetch.ts";
import { EARLIEST, groupOffsets, LATEST, type Offsets, offsetsAt, READ_UNCOMMITTED } from "./offsets.ts";
import { readBatch } from "./record-batches.ts";
import { fetchSettings, type KafkaSplit, shardOf, topicsOf } from "./split.ts";

const SAMPLE_MESSAGES = 5000;
/** After decompression. */
const SAMPLE_BYTES = 16 * 1024 * 1024;
/** A guess, which decides only whether a job is large enough for threads. */
const USUAL_MESSAGE_BYTES = 200;
const UNSET_ADVICE = `Only the key of this delete is known. If the table has REPLICA IDENTITY FULL, ${howToSet("source", "whole_old_rows", true)}.`;

export async function planTopics(
  cluster: Cluster,
  options: KafkaSourceOptions,
  context: SourcePlanContext,
): Promise<SourcePlan<KafkaSplit>> {
  const tables: Table[] = [];
  const splits: Split<KafkaSplit>[] = [];
  for (const problem of unusedSourceOptions(options)) context.warn(problem);
  for (const [index, own] of tablesOf(options).entries()) {
    const prefix = options.table_list ? ["table_list", index] : [];
    const warn: SourcePlanContext["warn"] = (problem) => context.warn(nestProblem(prefix, problem));
    try {
      const planned = await planTable(cluster, options, own, index, { ...context, warn });
      if (tables.some((other) => tableId(other) === tableId(planned.table))) {
        const message = `Two tables are named "${tableId(planned.table)}".`;
        throw optionError("schema", message, 'Give each table its own name with "table" in its schema.');
      }
      tables.push(planned.table);
      splits.push(...planned.splits);
    } catch (error) {
      if (!isOptionsError(error)) throw error;
      throw new OptionsError(...error.optionProblems.map((problem) => nestProblem(prefix, problem)));
    }
  }
  return { tables, splits };
}

async function planTable(
  cluster: Cluster,
  options: KafkaSourceOptions,
  own: TableOptions,
  tableIndex: number,
  context: SourcePlanContext,
): Promise<{ table: Table; splits: Split<KafkaSplit>[] }> {
  for (const problem of unusedTableOptions(own)) context.warn(problem);
  const topics = await requireTopics(cluster, own, context);
  const partitions = topics.flatMap(partitionsOf);
  const { isolation } = fetchSettings(options);
  const earliest = await offsetsAt(cluster, partitions, EARLIEST, isolation);
  const latest = await offsetsAt(cluster, partitions, LATEST, isolation);
  // This includes the messages behind an open transaction.
  const ends = await offsetsAt(cluster, partitions, LATEST, READ_UNCOMMITTED);
  const starts = await startOffsets(cluster, options, own, partitions, { earliest, latest, ends });

  // A run that starts at the end has no messages of its own to look at.
  const sampleFrom = partitions.some((one) => (starts[nameOf(one)] as number) < (latest[nameOf(one)] as number))
    ? starts
    : earliest;
  let sampled: Promise<Messages[]> | undefined;
  function firstMessages(): Promise<Messages[]> {
    sampled ??= sample(cluster, options, topics, sampleFrom);
    return sampled;
  }
  const eventTables = sampleFrom === starts ? await tablesOfTopics(own, firstMessages) : {};
  const columns = await inferColumns(own, firstMessages, context.describeTarget?.bind(context));
  if (!columns)
    throw optionError(
      "topic",
      `"${own.topic}" has no message to take the columns from.`,
      'Set "schema" or "column_names".',
    );
  const name = own.schema?.name ?? { table: own.topic };
  const table: Table = {
    ...own.schema,
    name,
    columns,
    ...(!isDelimited(own) && { textDialect: "json" }),
    ...(holdsChanges(own) && !own.whole_old_rows && { unsetAdvice: UNSET_ADVICE }),
  };

  const pick = (offsets: Offsets, some: Partition[]): Offsets =>
    Object.fromEntries(some.map(nameOf).map((name) => [name, offsets[name] as number]));
  const splitOf = (some: Partition[], known: Topic[]): KafkaSplit => ({
    version: 1,
    tableIndex,
    eventTables,
    start: { offsets: pick(starts, some), topicIds: Object.fromEntries(known.map(({ name, id }) => [name, id])) },
  });
  if (context.streaming) {
    const { parallelism: count } = context;
    const splits = Array.from({ length: count }, (_, index) => ({
      id: count > 1 ? `${tableId(table)}, part ${index + 1} of ${count}` : tableId(table),
      data: {
        ...splitOf(
          partitions.filter((one) => shardOf(one, count) === index),
          topics,
        ),
        shard: { index, count },
      },
      endless: true,
    }));
    return { table, splits };
  }
  const splits = topics.flatMap((topic) =>
    partitionsOf(topic).map((partition) => {
      const name = nameOf(partition);
      return {
        id: options.table_list ? `${tableId(table)}: ${name}` : name,
        data: { ...splitOf([partition], [topic]), ends: pick(ends, [partition]) },
        estimatedBytes: Math.max(0, (latest[name] as number) - (starts[name] as number)) * USUAL_MESSAGE_BYTES,
      };
    }),
  );
  return { table, splits };
}

async function requireTopics(cluster: Cluster, own: TableOptions, context: SourcePlanContext): Promise<Topic[]> {
  const topics = await cluster.retrying(() => topicsOf(cluster, own));
  const missing = topicNames(own)?.find((name) => !topics.some((topic) => topic.name === name));
  if (missing !== undefined) {
    const all = (await cluster.retrying(() => cluster.topics())).map(({ name }) => name);
    throw optionError("topic", `Kafka has no topic "${missing}".`, suggestChoice(missing, all));
  }
  if (topics.length > 0) return topics;
  const problem = { path: ["topic"], message: `No topic matches "${own.topic}".`, suggestion: "Check the pattern." };
  if (!context.streaming) throw new OptionsError(problem);
  context.warn(problem);
  return topics;
}

async function startOffsets(
  cluster: Cluster,
  options: KafkaSourceOptions,
  own: TableOptions,
  partitions: Partition[],
  bounds: { earliest: Offsets; latest: Offsets; ends: Offsets },
): Promise<Offsets> {
  const { start_mode: mode } = own;
  if (mode === "earliest" || mode === "latest") return bounds[mode];
  if (mode === "timestamp") {
    const time = own["start_mode.timestamp"] as number;
    return { ...bounds.latest, ...(await offsetsAt(cluster, partitions, time, fetchSettings(options).isolation)) };
  }
  const group = groupOf(own, options);
  const given: Offsets =
    mode === "specific_offsets"
      ? Object.fromEntries(givenOffsets(own["start_mode.offsets"]))
      : group
        ? await groupOffsets(cluster, group, partitions)
        : {};
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(bounds.latest, name));
  if (unknown !== undefined && mode === "specific_offsets")
    throw optionError(
      "start_mode.offsets",
      `"${unknown}" is not a partition of this source.`,
      suggestChoice(unknown, partitions.map(nameOf)),
    );

  const { "auto.offset.reset": reset = "earliest" } = options["kafka.config"] ?? {};
  const entries = partitions.map((partition) => {
    const name = nameOf(partition);
    const offset = given[name] ?? (reset === "none" ? undefined : bounds[reset][name]);
    if (offset === undefined)
      throw optionError(
        "start_mode",
        `There is no offset for "${name}", and auto.offset.reset is none.`,
        "Use another start_mode.",
      );
    if (offset < (bounds.earliest[name] as number) || offset > (bounds.ends[name] as number))
      throw outOfRange({ ...partition, offset });
    return [name, offset];
  });
  return Object.fromEntries(entries);
}

/** The first messages that one fetch gives. */
async function sample(
  cluster: Cluster,
  options: KafkaSourceOptions,
  topics: Topic[],
  from: Offsets,
): Promise<Messages[]> {
  const wanted = topics
    .flatMap(partitionsOf)
    .map((partition) => ({ ...partition, offset: from[nameOf(partition)] as number }));
  const fetched = await cluster.retrying(async () => {
    const current = await cluster.topics(topics.map(({ name }) => name));
    return fetchOnce(cluster, current, wanted, fetchSettings(options), 0);
  });
  const sampled: Messages[] = [];
  let [count, size] = [0, 0];
  for (const partition of fetched) {
    const messages = new Messages(partition);
    sampled.push(messages);
    for (const { bytes } of partition.batches) {
      if (!bytes || count >= SAMPLE_MESSAGES || size >= SAMPLE_BYTES) continue;
      const batch = await readBatch(bytes);
      size += batch.bytes.length;
      for (const [index, offset] of batch.offsets.entries()) {
        if (offset >= (from[nameOf(partition)] as number) && count++ < SAMPLE_MESSAGES) messages.add(batch, index);
      }
    }
  }
  return sampled;
}
