import { ConnectorError, type TaskContext } from "@outfall/connector-api";
import { initProducerIdV4, type MessageRecord, NumericMap, produceV9 } from "@platformatic/kafka";
import type { Cluster, Topic } from "../cluster/cluster.ts";
import { allRequests, byLeader, nameOf, type Partition } from "../cluster/partitions.ts";
import type { KafkaSinkOptions } from "./config.ts";
import { addPartitions, type Transaction } from "./transactions.ts";

const ALL_REPLICAS = -1;
/** Well below the 1 MB that a topic takes by default. A larger message gets a batch of its own. */
const BATCH_BYTES = 256 * 1024;
/** About what Kafka adds to each message. */
const MESSAGE_OVERHEAD = 12;
const SEQUENCE_LIMIT = 2 ** 31;

interface Batch extends Partition {
  readonly messages: MessageRecord[];
  bytes: number;
}

/** Who sends. The broker knows a batch by its producer and its sequence number, and stores a repeated batch only once. */
export interface Session {
  readonly producerId: bigint;
  readonly producerEpoch: number;
  readonly sequences: NumericMap;
  readonly transaction?: Transaction;
}

export function sessionOf(transaction: Transaction): Session {
  return {
    producerId: BigInt(transaction.producerId),
    producerEpoch: transaction.epoch,
    sequences: new NumericMap(),
    transaction,
  };
}

export function openSession(cluster: Cluster): Promise<Session> {
  return cluster.retrying(async () => {
    const { producerId, producerEpoch } = await cluster.toAny("start a producer", (connection) =>
      initProducerIdV4.api.async(connection, null, -1, -1n, -1),
    );
    return { producerId, producerEpoch, sequences: new NumericMap() };
  });
}

/** Buffers messages by partition, and sends them in order. */
export class Producer {
  bufferedBytes = 0;
  private readonly topics = new Map<string, Topic>();
  private readonly queues = new Map<string, Batch[]>();

  constructor(
    private readonly cluster: Cluster,
    private readonly options: KafkaSinkOptions,
    private readonly context: TaskContext,
  ) {}

  /** Returns nothing until the topic has been looked up. */
  partitionCount(topic: string): number | undefined {
    return this.topics.get(topic)?.leaders.length;
  }

  /** As in Java, a missing topic is created if the brokers allow that. */
  async lookUp(name: string): Promise<number> {
    await this.cluster.retrying(() => this.refresh([name]));
    return this.partitionCount(name) as number;
  }

  /** The next message looks its topic up again, and so finds new partitions. */
  forgetTopics(): void {
    this.topics.clear();
  }

  add({ topic, index }: Partition, key: Buffer | undefined, value: Buffer): void {
    const name = nameOf({ topic, index });
    const queue = this.queues.get(name) ?? [];
    this.queues.set(name, queue);
    const bytes = (key?.length ?? 0) + value.length + MESSAGE_OVERHEAD;
    if ((queue.at(-1)?.bytes ?? Infinity) + bytes > BATCH_BYTES) queue.push({ topic, index, messages: [], bytes: 0 });
    const batch = queue.at(-1) as Batch;
    batch.messages.push({ topic, partition: index, key, value });
    batch.bytes += bytes;
    this.bufferedBytes += bytes;
  }

  /** Resolves when every message is acknowledged. A partition has one batch on its way at a time, which keeps the order. */
  async flush(session: Session): Promise<void> {
    const { sequences, transaction } = session;
    const sequenceKey = ({ topic, index }: Partition): string => `${topic}:${index}`;
    while (this.queues.size > 0) {
      const batches = [...this.queues.values()].map((queue) => queue.shift() as Batch);
      for (const [name, queue] of this.queues) if (queue.length === 0) this.queues.delete(name);
      const added = batches.filter((batch) => !sequences.has(sequenceKey(batch)));
      if (transaction && added.length > 0) await addPartitions(this.cluster, transaction, added);
      await this.cluster.retrying(async (isRepeat) => {
        if (isRepeat) await this.refresh([...new Set(batches.map(({ topic }) => topic))]);
        await allRequests(
          byLeader(batches, this.topics.values()).map(([leader, own]) => this.send(leader, own, session)),
        );
      });
      for (const batch of batches) {
        const key = sequenceKey(batch);
        sequences.set(key, (sequences.getWithDefault(key, 0) + batch.messages.length) % SEQUENCE_LIMIT);
      }
    }
    this.bufferedBytes = 0;
  }

  private async send(leader: number, batches: readonly Batch[], { transaction, ...session }: Session): Promise<void> {
    const { cluster } = this;
    const settings = {
      ...session,
      transactionalId: transaction?.id,
      compression: this.options["kafka.config"]?.["compression.type"],
    };
    const messages = batches.flatMap((batch) => batch.messages);
    const startedAt = performance.now();
    await cluster.toBroker(leader, `write to "${batches[0]?.topic}"`, (connection) =>
      produceV9.api.async(connection, ALL_REPLICAS, cluster.requestTimeoutMs, messages, settings),
    );
    this.context.metrics?.timeRequest(performance.now() - startedAt);
  }

  private async refresh(names: readonly string[]): Promise<void> {
    const found = await this.cluster.topics(names, { create: true });
    for (const topic of found) this.topics.set(topic.name, topic);
    const missing = names.find((name) => !found.some((topic) => topic.name === name));
    if (missing === undefined) return;
    // A topic that is being created is missing for a moment.
    throw new ConnectorError(`Kafka has no topic "${missing}", and has not created it. Create it.`, {
      transient: true,
    });
  }
}
