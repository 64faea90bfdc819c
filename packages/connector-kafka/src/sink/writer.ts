import { randomUUID } from "node:crypto";
import type { Row, RowBatch, SchemaChange, SinkWriter, Table, WriterContext } from "@outfall/connector-api";
import { otherHalfOf, ValueError, withOtherHalf } from "@outfall/connector-api";
import { loadMessageEncoder, type MessageEncoder, rejectionOf } from "@outfall/formats/messages";
import { Cluster, withCluster } from "../cluster/cluster.ts";
import { isExactlyOnce, type KafkaSinkOptions } from "./config.ts";
import { openSession, Producer, type Session, sessionOf } from "./producer.ts";
import { choosePartition, columnsOf, loadRouter, type Route } from "./router.ts";
import { begin, end, idPrefix, type Transaction } from "./transactions.ts";

const MAX_BUFFERED_BYTES = 1024 * 1024;
/** Java's default for `max.request.size`. */
const MAX_MESSAGE_BYTES = 1024 * 1024;
/**
 * Rows arrive while the last checkpoint's transaction is still waiting for its commit, so that id is busy. The id before
 * it is free, because a checkpoint begins only when the one before is complete.
 */
const TRANSACTION_IDS = 2;

interface Message extends Route {
  readonly text: string;
}

export interface Encoding {
  readonly encode: MessageEncoder;
  readonly route: (row: Row) => Route;
}

/** Throws `OptionsError`. */
export async function loadEncoding(options: KafkaSinkOptions, table: Table): Promise<Encoding> {
  return { encode: await loadMessageEncoder(options, columnsOf(table)), route: await loadRouter(options, table) };
}

export class KafkaWriter implements SinkWriter<Transaction> {
  private readonly cluster: Cluster;
  private readonly producer: Producer;
  private session: Session | undefined;
  /** Two attempts at one task may run at once on an engine, and one id would make them abort each other. */
  private readonly name = randomUUID().slice(0, 8);
  private transactions = 0;
  private flushes: number;

  constructor(
    private readonly options: KafkaSinkOptions,
    private encoding: Encoding,
    private readonly context: WriterContext,
  ) {
    this.cluster = new Cluster(options, context);
    this.producer = new Producer(this.cluster, options, context);
    this.flushes = context.subtaskIndex;
  }

  async write(batch: RowBatch): Promise<void> {
    const { producer } = this;
    for (let index = 0; index < batch.rows.length; index++) {
      const isPair = otherHalfOf(batch, index) === index + 1;
      for (const { topic, key: keyText, text } of this.messagesOf(batch, index, isPair)) {
        const key = keyText === undefined ? undefined : Buffer.from(keyText);
        const partitions = producer.partitionCount(topic) ?? (await producer.lookUp(topic));
        const partition = choosePartition(this.options, { topic, key, text }, partitions, this.flushes);
        producer.add({ topic, index: partition }, key, Buffer.from(text));
      }
      if (isPair) index++;
      if (producer.bufferedBytes >= MAX_BUFFERED_BYTES) await this.flush();
    }
  }

  async flush(): Promise<void> {
    if (this.producer.bufferedBytes === 0) return;
    this.session ??= await (isExactlyOnce(this.options) ? this.beginTransaction() : openSession(this.cluster));
    await this.producer.flush(this.session);
    this.flushes++;
  }

  async prepareCommit(): Promise<Transaction | undefined> {
    await this.flush();
    this.producer.forgetTopics();
    const transaction = this.session?.transaction;
    if (transaction) this.session = undefined;
    return transaction;
  }

  async applySchemaChange({ after }: SchemaChange): Promise<void> {
    this.encoding = await loadEncoding(this.options, after);
  }

  /** An open transaction holds up every consumer that reads only committed messages. */
  async close(): Promise<void> {
    this.cluster.close();
    const transaction = this.session?.transaction;
    const context = { ...this.context, signal: new AbortController().signal };
    if (transaction) await withCluster(this.options, context, (cluster) => end(cluster, transaction, "abort"));
  }

  private async beginTransaction(): Promise<Session> {
    const { options, context } = this;
    const id = `${idPrefix(options, context)}${context.subtaskIndex}_${this.name}_${this.transactions++ % TRANSACTION_IDS}`;
    return sessionOf(await begin(this.cluster, options, id));
  }

  /** The messages of one row, or of the two halves of an update. None if it is rejected. */
  private messagesOf(batch: RowBatch, index: number, isPair: boolean): Message[] {
    const [row, kind] = [batch.rows[index] as Row, batch.kinds?.[index]];
    try {
      if (!isPair)
        return [kind === "DELETE" || kind === "UPDATE_BEFORE" ? this.toMessage(row) : this.toMessage(undefined, row)];
      const after = batch.rows[index + 1] as Row;
      const [from, to] = [this.encoding.route(row), this.encoding.route(after)];
      // An update that changes the key must reach the old key's partition too.
      const isMoved = from.topic !== to.topic || from.key !== to.key;
      return isMoved ? [this.toMessage(row), this.toMessage(undefined, after)] : [this.toMessage(row, after)];
    } catch (error) {
      for (const rejection of withOtherHalf({ batch, index, ...rejectionOf(error) })) this.context.reject(rejection);
      return [];
    }
  }

  private toMessage(before?: Row, after?: Row): Message {
    const { topic, key } = this.encoding.route((after ?? before) as Row);
    const text = this.encoding.encode(before, after);
    const limit = this.options["kafka.config"]?.["max.request.size"] ?? MAX_MESSAGE_BYTES;
    const bytes = Buffer.byteLength(text) + Buffer.byteLength(key ?? "");
    if (bytes > limit) throw new ValueError(`its message has ${bytes} bytes, and max.request.size is ${limit}`);
    return { topic, key, text };
  }
}
