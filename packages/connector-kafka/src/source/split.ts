import type { Cluster, Topic } from "../cluster/cluster.ts";
import { stringHash } from "../cluster/hashes.ts";
import type { Partition } from "../cluster/partitions.ts";
import { type KafkaSourceOptions, type TableOptions, topicNames, topicPattern } from "./config.ts";
import type { FetchSettings } from "./fetch.ts";
import { type Offsets, READ_COMMITTED, READ_UNCOMMITTED } from "./offsets.ts";

/** Stored in checkpoints. */
export interface KafkaPosition {
  readonly offsets: Offsets;
  /** The offsets mean nothing in a topic that was deleted and created again. */
  readonly topicIds: Readonly<Record<string, string>>;
}

/**
 * A share of a table's partitions. A rule says which partitions, so that a partition which is added later has exactly
 * one reader without any agreement between the readers. Stored in checkpoints.
 */
export interface KafkaSplit {
  readonly version: number;
  readonly tableIndex: number;
  readonly shard: number;
  readonly shards: number;
  readonly start: KafkaPosition;
  /** Where each partition ended when a batch job was planned. */
  readonly ends?: Offsets;
}

export function shardOf({ topic, index }: Partition, shards: number): number {
  return (stringHash(topic) + index) % shards;
}

export async function topicsOf(cluster: Cluster, table: TableOptions): Promise<Topic[]> {
  const topics = await cluster.topics(topicNames(table));
  return table.pattern ? topics.filter(({ name }) => topicPattern(table).test(name)) : topics;
}

export function fetchSettings({ "kafka.config": config = {} }: KafkaSourceOptions): FetchSettings {
  return {
    isolation: config["isolation.level"] === "read_uncommitted" ? READ_UNCOMMITTED : READ_COMMITTED,
    maxBytes: config["max.partition.fetch.bytes"] ?? 512 * 1024,
  };
}
