import { ConnectorError, type TaskContext } from "@outfall/connector-api";
import type { ByteWriter } from "@outfall/connector-api/bytes";
import { createAPI, initProducerIdV4, produceV9, Writer } from "@platformatic/kafka";
import type { Cluster, Topic } from "../cluster/cluster.ts";
import { allRequests, byLeader, nameOf, type Partition } from "../cluster/partitions.ts";
import type { KafkaSinkOptions } from "./config.ts";
import { BATCH_BYTES, RecordBatchBuilder } from "./record-batch.ts";
import { addPartitions, type Transaction } from "./transactions.ts";

const PRODUCE = { key: 0, version: 9 };
const ALL_REPLICAS = -1;
/** About what Kafka adds to each message. */
const MESSAGE_OVERHEAD = 12;
const SEQUENCE_LIMIT = 2 ** 31;

interface Batch extends Partition {
  readonly records: RecordBatchBuilder;
}

/** Who sends. The broker knows a batch by its producer and its sequence number, and stores a repeated batch only once. */
export interface Session {
  readonly producerId: bigint;
  readonly producerEpoch: number;
  readonly sequences: Map<string, number>;
  readonly transaction?: Transaction;
}

export function sessionOf(transaction: Transaction): Session {
  return {
    producerId: BigInt(transaction.producerId),
    producerEpoch: transaction.epoch,
    sequences: new Map(),
    transaction,
  };
}

export function openSession(cluster: Cluster): Promise<Session> {
  return cluster.retrying(async () => {
    const { producerId, producerEpoch } = await cluster.toAny("start a producer", (connection) =>
      initProducerIdV4.api.async(connection, null, -1, -1n, -1),
    );
    return { producerId, producerEpoch, sequences: new Map() };
  });
}

/** Buffers messages by partition, and sends them in order. */
export class Producer {
  bufferedBytes = 0;
  private readonly topics = new Map<string, Topic>();
  private queues = new Map<string, Batch[]>();
  /** The batch of the last message, which saves most look-ups in `queues`. */
  private latest: Batch | undefined;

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
  async lookUp(name: string): Promise<void> {
    await this.cluster.retrying(() => this.refresh([name]));
  }

  /** The next message looks its topic up again, and so finds new partitions. */
  forgetTopics(): void {
    this.topics.clear();
  }

  add(partition: Partition, key: Buffer | undefined, value: ByteWriter): void {
    const bytes = (key?.length ?? 0) + value.length + MESSAGE_OVERHEAD;
    const { latest } = this;
    const isSame = latest?.index === partition.index && latest.topic === partition.topic;
    let batch = isSame ? latest : this.queues.get(nameOf(partition))?.at(-1);
    if (!batch || batch.records.bytes + bytes > BATCH_BYTES) {
      batch = { ...partition, records: new RecordBatchBuilder() };
      if (!this.queues.get(nameOf(partition))?.push(batch)) this.queues.set(nameOf(partition), [batch]);
    }
    batch.records.add(key, value);
    this.latest = batch;
    this.bufferedBytes += bytes;
  }

  /**
   * Takes the buffered messages, and resolves when they are acknowledged. New messages may be added meanwhile.
   * A partition has one batch on its way at a time, which keeps the order.
   */
  async flush(opening: Promise<Session>): Promise<void> {
    const { queues } = this;
    [this.queues, this.latest, this.bufferedBytes] = [new Map(), undefined, 0];
    const session = await opening;
    const { sequences, transaction } = session;
    while (queues.size > 0) {
      const batches = [...queues.values()].map((queue) => queue.shift() as Batch);
      for (const [name, queue] of queues) if (queue.length === 0) queues.delete(name);
      const added = batches.filter((batch) => !sequences.has(nameOf(batch)));
      if (transaction && added.length > 0) await addPartitions(this.cluster, transaction, added);
      await this.cluster.retrying(async (isRepeat) => {
        if (isRepeat) await this.refresh([...new Set(batches.map(({ topic }) => topic))]);
        await allRequests(
          byLeader(batches, this.topics.values()).map(([leader, own]) => this.send(leader, own, session)),
        );
      });
      for (const batch of batches) {
        const key = nameOf(batch);
        sequences.set(key, ((sequences.get(key) ?? 0) + batch.records.count) % SEQUENCE_LIMIT);
        batch.records.release();
      }
    }
  }

  private async send(leader: number, batches: readonly Batch[], { transaction, ...session }: Session): Promise<void> {
    const { cluster } = this;
    const header = {
      ...session,
      isTransactional: transaction !== undefined,
      compression: this.options["kafka.config"]?.["compression.type"],
    };
    const writeBatch = (out: Writer, batch: Batch): void => {
      const bytes = batch.records.build({ ...header, sequence: session.sequences.get(nameOf(batch)) ?? 0 });
      out.appendInt32(batch.index).appendBytes(bytes);
    };
    const createRequest = (): Writer =>
      Writer.create()
        .appendString(transaction?.id)
        .appendInt16(ALL_REPLICAS)
        .appendInt32(cluster.requestTimeoutMs)
        .appendArray([...new Set(batches.map(({ topic }) => topic))], (out, name) => {
          out.appendString(name).appendArray(
            batches.filter(({ topic }) => topic === name),
            writeBatch,
          );
        })
        .appendTaggedFields();
    const { async: produce } = createAPI(PRODUCE.key, PRODUCE.version, createRequest, produceV9.parseResponse);
    const startedAt = performance.now();
    await cluster.toBroker(leader, `write to "${batches[0]?.topic}"`, (connection) => produce(connection));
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
