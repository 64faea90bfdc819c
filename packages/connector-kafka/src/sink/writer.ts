import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type {
  BatchingWriter,
  Rejection,
  RowBatch,
  SchemaChange,
  SinkWriter,
  Table,
  WriterContext,
} from "@outfall/connector-api";
import { batchingWriter, ValueError } from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { messageEncoder, rejectionOf, type WriteMessage } from "@outfall/formats/messages";
import { Cluster, withCluster } from "../cluster/cluster.ts";
import { isExactlyOnce, type KafkaSinkOptions } from "./config.ts";
import { openSession, Producer, type Session, sessionOf } from "./producer.ts";
import { choosePartition, columnsOf, type Route, router } from "./router.ts";
import { begin, end, idPrefix, type Transaction } from "./transactions.ts";

const MAX_BUFFERED_BYTES = 1024 * 1024;
/** Java's default for `max.request.size`. */
const MAX_MESSAGE_BYTES = 1024 * 1024;
/**
 * Rows arrive while the last checkpoint's transaction is still waiting for its commit, so that id is busy. The id before
 * it is free, because a checkpoint begins only when the one before is complete.
 */
const TRANSACTION_IDS = 2;

/** Stored in checkpoints. */
export type WriterState = { readonly topicIds: Readonly<Record<string, string>> };

interface Message extends Route {
  readonly value: ByteWriter;
}

/** Writes the messages of one batch. */
interface BatchEncoding {
  readonly write: WriteMessage;
  readonly route: (index: number) => Route;
}

export type Encoding = (batch: RowBatch) => BatchEncoding;

/** Throws `OptionsError`. */
export async function encodingOf(options: KafkaSinkOptions, table: Table): Promise<Encoding> {
  const [messagesOf, routesOf] = [await messageEncoder(options, columnsOf(table)), router(options, table)];
  return (batch) => ({ write: messagesOf(batch), route: routesOf(batch) });
}

export class KafkaWriter implements SinkWriter<Transaction, WriterState> {
  private readonly cluster: Cluster;
  private readonly producer: Producer;
  private readonly batching: BatchingWriter;
  private session: Session | undefined;
  /** Two attempts at one task may run at once on an engine, and one id would make them abort each other. */
  private readonly name = randomUUID().slice(0, 8);
  /** An update can make two messages. */
  private readonly values = [new ByteWriter(), new ByteWriter()] as const;
  private transactions = 0;
  private flushes: number;

  constructor(
    private readonly options: KafkaSinkOptions,
    private encoding: Encoding,
    private readonly context: WriterContext<WriterState>,
  ) {
    this.cluster = new Cluster(options, context);
    const topicIds = new Map(context.restoredStates.flatMap((state) => Object.entries(state.topicIds)));
    this.producer = new Producer(this.cluster, options, context, topicIds);
    this.flushes = context.subtaskIndex;
    this.batching = batchingWriter(context, {
      adderFor: (batch) => {
        const encoding = this.encoding(batch);
        return (index, isPair) => {
          const messages = this.messagesOf(encoding, batch, index, isPair);
          return Array.isArray(messages) ? this.add(messages) : messages;
        };
      },
      isFull: () => this.producer.bufferedBytes >= MAX_BUFFERED_BYTES,
      isEmpty: () => this.producer.bufferedBytes === 0,
      sendNext: () => {
        this.flushes++;
        return this.producer.flush(this.currentSession());
      },
    });
  }

  write(batch: RowBatch): Promise<void> {
    return this.batching.write(batch);
  }

  flush(): Promise<void> {
    return this.batching.flush();
  }

  async prepareCommit(): Promise<Transaction | undefined> {
    await this.batching.prepareCommit();
    await this.producer.checkTopics();
    const transaction = this.session?.transaction;
    if (transaction) this.session = undefined;
    return transaction;
  }

  snapshotState(): WriterState {
    return { topicIds: Object.fromEntries(this.producer.topicIds) };
  }

  async applySchemaChange({ after }: SchemaChange): Promise<void> {
    this.encoding = await encodingOf(this.options, after);
  }

  /** An open transaction holds up every consumer that reads only committed messages. */
  async close(): Promise<void> {
    this.cluster.close();
    await this.batching.close();
    const transaction = this.session?.transaction;
    const context = { ...this.context, signal: new AbortController().signal };
    if (transaction) await withCluster(this.options, context, (cluster) => end(cluster, transaction, "abort"));
  }

  /** Returns a promise only for the first message of a topic, which must be looked up. */
  private add(messages: readonly Message[]): Promise<undefined> | undefined {
    const { producer } = this;
    for (let at = 0; at < messages.length; at++) {
      const message = messages[at] as Message;
      const { topic, key, value } = message;
      const partitions = producer.partitionCount(topic);
      if (partitions === undefined) return producer.lookUp(topic).then(() => this.add(messages.slice(at)));
      producer.add({ topic, index: choosePartition(this.options, message, partitions, this.flushes) }, key, value);
    }
    return undefined;
  }

  private async currentSession(): Promise<Session> {
    this.session ??= await (isExactlyOnce(this.options) ? this.beginTransaction() : openSession(this.cluster));
    return this.session;
  }

  private async beginTransaction(): Promise<Session> {
    const { options, context } = this;
    const id = `${idPrefix(options, context)}${context.subtaskIndex}_${this.name}_${this.transactions++ % TRANSACTION_IDS}`;
    return sessionOf(await begin(this.cluster, options, id));
  }

  /** The messages of one row, or of the two halves of an update. For a bad row, the reason. The messages are valid until the next call. */
  private messagesOf(
    encoding: BatchEncoding,
    batch: RowBatch,
    index: number,
    isPair: boolean,
  ): Message[] | Omit<Rejection, "batch"> {
    const kind = batch.kinds?.[index];
    try {
      if (!isPair && (kind === "DELETE" || kind === "UPDATE_BEFORE")) return [this.toMessage(encoding, index)];
      if (!isPair) return [this.toMessage(encoding, undefined, index)];
      // An update that changes the key must reach the old key's partition too.
      if (isDeepStrictEqual(encoding.route(index), encoding.route(index + 1)))
        return [this.toMessage(encoding, index, index + 1)];
      return [this.toMessage(encoding, index), this.toMessage(encoding, undefined, index + 1)];
    } catch (error) {
      return { index, ...rejectionOf(error) };
    }
  }

  private toMessage({ write, route }: BatchEncoding, before?: number, after?: number): Message {
    const out = this.values[after === undefined ? 0 : 1];
    const { topic, key } = route((after ?? before) as number);
    out.length = 0;
    write(out, before, after);
    const limit = this.options["kafka.config"]?.["max.request.size"] ?? MAX_MESSAGE_BYTES;
    const bytes = out.length + (key?.length ?? 0);
    if (bytes > limit) throw new ValueError(`its message has ${bytes} bytes, and max.request.size is ${limit}`);
    return { topic, key, value: out };
  }
}
