// Decides the topic, the key and the partition of each row's message.

import type { RowBatch } from "@outfall/connector-api";
import {
  ConnectorError,
  type OptionProblem,
  optionError,
  type Row,
  type Table,
  ValueError,
} from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { indexOfName, textWriter } from "@outfall/connector-api/values";
import { findColumn, holdsChanges, keyEncoder, type OutputColumn } from "@outfall/formats/messages";
import { murmur2, stringHash } from "../cluster/hashes.ts";
import type { KafkaSinkOptions } from "./config.ts";

const PLACEHOLDER = /\$\{([^}]*)\}/;
const TOPIC_NAME = /^(?!\.\.?$)[\w.-]{1,249}$/;
const TOPIC_RULE = "has 1 to 249 letters, digits, dots, dashes or underscores";

export interface Route {
  readonly topic: string;
  readonly key?: Buffer;
}

export function columnsOf({ columns }: Table): OutputColumn[] {
  return columns.map(({ name, type }, index) => ({ name, type, index }));
}

/** Throws `OptionsError`. The result throws `ValueError`. */
export function router(options: KafkaSinkOptions, table: Table): (batch: RowBatch) => (index: number) => Route {
  const columns = columnsOf(table);
  // The changes of one row must stay in order, so they need one partition.
  const keyNames =
    options.partition_key_fields ?? (holdsChanges(options) ? table.primaryKey?.columns : undefined) ?? [];
  const keyColumns = keyNames.map((name) =>
    findColumn(columns, name, "partition_key_fields", "The input has no column"),
  );
  const keysOf = keyColumns.length > 0 ? keyEncoder(options, keyColumns) : undefined;
  const topicOf = topicNamer(options.topic, columns);
  const out = new ByteWriter();
  return (batch) => {
    const writeKey = keysOf?.(batch);
    return (index) => {
      out.length = 0;
      writeKey?.(out, index);
      return { topic: topicOf(batch, index), key: writeKey && out.toBuffer() };
    };
  };
}

/** A delete may have only the primary key. And if another routing column changes, the row's changes lose their order. */
export function unsafeRouting(options: KafkaSinkOptions, { primaryKey }: Table): OptionProblem[] {
  if (!holdsChanges(options) || !primaryKey) return [];
  const inTopic = options.topic.split(PLACEHOLDER).filter((_, at) => at % 2);
  return Object.entries({ topic: inTopic, partition_key_fields: options.partition_key_fields ?? [] }).flatMap(
    ([option, names]) =>
      names
        .filter((name) => indexOfName(name, primaryKey.columns) < 0)
        .map((name) => ({
          path: [option],
          message: `"${name}" is not in the primary key, so the changes of one row may go to different partitions.`,
          suggestion: "Use only columns of the primary key.",
        })),
  );
}

function topicNamer(pattern: string, columns: readonly OutputColumn[]): (batch: RowBatch, index: number) => string {
  const pieces = pattern.split(PLACEHOLDER);
  if (!TOPIC_NAME.test(pieces.map((piece, at) => (at % 2 ? "x" : piece)).join("")))
    throw optionError("topic", `"${pattern}" is not the name of a topic.`, `A name ${TOPIC_RULE}.`);
  if (pieces.length === 1) return () => pattern;
  const parts = pieces.map((piece, at): ((row: Row) => string) => {
    if (at % 2 === 0) return () => piece;
    const { name, type, index } = findColumn(columns, piece, "topic", "The input has no column");
    const write = textWriter(type);
    return ({ [index]: value = null }) => {
      if (value === null) throw new ValueError(`the column "${name}" names the topic, and is null`);
      return write(value);
    };
  });
  return (batch, index) => {
    const row = batch.rows[index] as Row;
    const topic = parts.map((part) => part(row)).join("");
    if (TOPIC_NAME.test(topic)) return topic;
    throw new ValueError(`its topic would be ${JSON.stringify(topic.slice(0, 60))}, but a topic's name ${TOPIC_RULE}`);
  };
}

/** `turn` changes from time to time, which spreads the messages that may go anywhere. */
export function choosePartition(
  options: KafkaSinkOptions,
  { topic, key, value }: Route & { readonly value: ByteWriter },
  partitions: number,
  turn: number,
): number {
  const { partition, assign_partitions: marks } = options;
  if ((partition ?? marks?.length ?? 0) >= partitions) {
    const option = marks ? "assign_partitions" : "partition";
    throw new ConnectorError(`The topic "${topic}" has ${partitions} partitions, which is too few for "${option}".`);
  }
  if (partition !== undefined) return partition;
  if (!marks) return (key ? murmur2(key) : holdsChanges(options) ? 0 : turn) % partitions;
  const text = value.buffer.toString("utf8", 0, value.length);
  const marked = marks.findIndex((mark) => text.includes(mark));
  return marked >= 0 ? marked : marks.length + (stringHash(text) % (partitions - marks.length));
}
