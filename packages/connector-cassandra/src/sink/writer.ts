import type { Row, RowBatch, SinkWriter, WriterContext } from "@outfall/connector-api";
import { isKey } from "../connection/catalog.ts";
import { openSession, type Session } from "../connection/session.ts";
import { ByteWriter } from "../types/byte-writer.ts";
import { advanceWriteTimes, buildFrame } from "./batch-frame.ts";
import type { CassandraSinkOptions } from "./config.ts";
import { groupRows } from "./grouping.ts";
import { Ring } from "./ring.ts";
import { type EncodedRow, RowEncoder } from "./row-encoder.ts";
import { Sender } from "./sender.ts";
import { readServerLimits, type ServerLimits } from "./server-limits.ts";
import { resolveTarget, type Target } from "./target.ts";
import { advanceClock, waitForClock } from "./write-clock.ts";

/** Wide rows are flushed before there are `batch_size` of them. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;
const LONGEST_KEY_SHOWN = 60;

/** Encodes rows into a buffer as they come. A flush groups them into requests and hands those to the sender. */
export class CassandraWriter implements SinkWriter {
  private readonly bytes = new ByteWriter();
  private buffered: EncodedRow[] = [];
  private readonly sender: Sender;
  private readonly ring: Ring;

  private constructor(
    private readonly options: CassandraSinkOptions,
    private readonly context: WriterContext,
    private readonly session: Session,
    private readonly target: Target,
    private readonly limits: ServerLimits,
    private readonly encoder: RowEncoder,
  ) {
    this.sender = new Sender(session.client, target, context);
    this.ring = new Ring(session);
  }

  static async open(options: CassandraSinkOptions, context: WriterContext): Promise<CassandraWriter> {
    const session = await openSession(options);
    try {
      const target = await resolveTarget(session, options, context.table);
      const limits = await readServerLimits(session, context.logger);
      const encoder = await RowEncoder.prepare(session, target, limits);
      return new CassandraWriter(options, context, session, target, limits, encoder);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  async write(batch: RowBatch): Promise<void> {
    advanceClock();
    for (let index = 0; index < batch.rows.length; index++) {
      const row = batch.rows[index] as Row;
      const encoded = this.encoder.encode(this.bytes, row);
      if ("reason" in encoded) {
        this.context.reject({ batch, index, column: encoded.column, reason: `${encoded.reason} (${this.keyOf(row)})` });
        continue;
      }
      this.buffered.push(encoded);
      if (this.buffered.length >= this.options.batch_size || this.bytes.length >= MAX_BUFFERED_BYTES) {
        await this.flush();
      }
    }
  }

  async prepareCommit(): Promise<undefined> {
    await this.flush();
    await this.sender.drain();
    await waitForClock();
  }

  async close(): Promise<void> {
    await this.sender.close();
    await this.session.close();
  }

  private async flush(): Promise<void> {
    const { options, encoder, sender } = this;
    const hasTimestampPerAttempt = encoder.timestampsPerRow > 1;
    this.ring.refresh();
    for (const { rows, replicas } of groupRows(this.buffered, this.ring, this.limits)) {
      const frame = buildFrame(this.bytes.buffer, rows, this.target.batchType, options.consistency_level);
      const beforeRetry = hasTimestampPerAttempt ? () => advanceWriteTimes(frame, rows) : undefined;
      await sender.send({ frame, replicas, beforeRetry });
      if (!options.async_write) await sender.drain();
    }
    this.buffered = [];
    this.bytes.length = 0;
    // At one timestamp a row they cannot be used up faster than time passes; at several, they can.
    if (hasTimestampPerAttempt) await waitForClock();
  }

  private keyOf(row: Row): string {
    const shown = this.target.columns.filter(isKey).map(({ name, inputIndex }) => {
      const value = row[inputIndex] ?? null;
      return `${name} = ${String(value instanceof Map ? [...value] : value).slice(0, LONGEST_KEY_SHOWN)}`;
    });
    return `key: ${shown.join(", ")}`;
  }
}
