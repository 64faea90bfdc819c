import type { Row, RowBatch, SchemaChange, SinkWriter, Table, WriterContext } from "@outfall/connector-api";
import { openSession, type Session } from "../connection/session.ts";
import { ByteWriter } from "../types/byte-writer.ts";
import { advanceWriteTimes, buildFrame } from "./batch-frame.ts";
import type { BatchType, CassandraSinkOptions } from "./config.ts";
import { groupRows } from "./grouping.ts";
import { Ring } from "./ring.ts";
import { type BadRow, type EncodedRow, RowEncoder } from "./row-encoder.ts";
import { requireFit } from "./schema-change.ts";
import { Sender } from "./sender.ts";
import { readServerLimits, type ServerLimits } from "./server-limits.ts";
import { batchTypeOf, mapColumns, readTarget, type TypedTable } from "./target.ts";
import { advanceClock, waitForClock } from "./write-clock.ts";

/** Wide rows are flushed before there are `batch_size` of them. */
const MAX_BUFFERED_BYTES = 4 * 1024 * 1024;

/** Encodes rows into a buffer as they come. A flush groups them into requests and hands those to the sender. */
export class CassandraWriter implements SinkWriter {
  private readonly bytes = new ByteWriter();
  private buffered: EncodedRow[] = [];
  private readonly batchType: BatchType;
  private readonly sender: Sender;
  private readonly ring: Ring;
  /** For an input that evolves it waits for the first row: a resumed run may begin with a change that the table has. */
  private encoder: RowEncoder | undefined;

  private constructor(
    private readonly options: CassandraSinkOptions,
    private readonly context: WriterContext,
    private readonly session: Session,
    private readonly target: TypedTable,
    private readonly limits: ServerLimits,
  ) {
    this.batchType = batchTypeOf(target.table, options);
    this.sender = new Sender(session.client, { table: target.table, batchType: this.batchType }, context);
    this.ring = new Ring(session);
  }

  static async open(options: CassandraSinkOptions, context: WriterContext): Promise<CassandraWriter> {
    const session = await openSession(options);
    try {
      const target = await readTarget(session, options);
      const limits = await readServerLimits(session, context.logger);
      const writer = new CassandraWriter(options, context, session, target, limits);
      if (!context.table.evolves) writer.encoder = await writer.prepareEncoder(target, context.table);
      return writer;
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  async write(batch: RowBatch): Promise<void> {
    this.encoder ??= await this.prepareEncoder(this.target, this.context.table);
    const { encoder, bytes } = this;
    advanceClock();
    for (let index = 0; index < batch.rows.length; index++) {
      const row = batch.rows[index] as Row;
      const kind = batch.kinds?.[index];
      if (kind === "UPDATE_BEFORE") {
        index += this.addUpdate(encoder, batch, index);
      } else {
        const encoded = kind === "DELETE" ? encoder.encodeDelete(bytes, row) : encoder.encode(bytes, row);
        if ("reason" in encoded) this.context.reject({ batch, index, ...encoded });
        else this.buffered.push(encoded);
      }
      if (this.buffered.length >= this.options.batch_size || bytes.length >= MAX_BUFFERED_BYTES) await this.flush();
    }
  }

  async prepareCommit(): Promise<undefined> {
    await this.flush();
    await this.sender.drain();
    await waitForClock();
  }

  async applySchemaChange(change: SchemaChange): Promise<void> {
    await this.prepareCommit();
    const target = await readTarget(this.session, this.options);
    requireFit(target, change, this.options.fields);
    this.encoder = await this.prepareEncoder(target, { ...change.after, evolves: true });
  }

  async close(): Promise<void> {
    await this.sender.close();
    await this.session.close();
  }

  private prepareEncoder(target: TypedTable, input: Table): Promise<RowEncoder> {
    return RowEncoder.prepare(this.session, mapColumns(target, this.options, input), this.limits);
  }

  /**
   * Writes the new image, and deletes the old one only if its key differs. The two are rejected together, so that
   * half an update is never applied. Returns the number of following rows that it took.
   */
  private addUpdate(encoder: RowEncoder, batch: RowBatch, index: number): number {
    if (batch.kinds?.[index + 1] !== "UPDATE_AFTER") {
      const reason = "its UPDATE_AFTER does not follow it, so it is unknown whether the key changed";
      this.context.reject({ batch, index, reason });
      return 0;
    }
    const { bytes } = this;
    const start = bytes.length;
    const before = encoder.encodeDelete(bytes, batch.rows[index] as Row);
    const after = encoder.encode(bytes, batch.rows[index + 1] as Row);
    if ("reason" in before || "reason" in after) {
      bytes.length = start;
      const cause = ("reason" in after ? after : before) as BadRow;
      for (const [offset, half] of [before, after].entries()) {
        const own = "reason" in half ? half : { ...cause, reason: `in the other half of its update, ${cause.reason}` };
        this.context.reject({ batch, index: index + offset, ...own });
      }
      return 1;
    }
    const { buffer } = bytes;
    const isSameKey = buffer.compare(buffer, before.keyStart, before.keyEnd, after.keyStart, after.keyEnd) === 0;
    if (!isSameKey) this.buffered.push(before);
    this.buffered.push(after);
    return 1;
  }

  private async flush(): Promise<void> {
    const { options, encoder, sender } = this;
    const hasTimestampPerAttempt = encoder !== undefined && encoder.timestampsPerRow > 1;
    this.ring.refresh();
    for (const { rows, replicas } of groupRows(this.buffered, this.ring, this.limits)) {
      const frame = buildFrame(this.bytes.buffer, rows, this.batchType, options.consistency_level);
      const beforeRetry = hasTimestampPerAttempt ? () => advanceWriteTimes(frame, rows) : undefined;
      await sender.send({ frame, replicas, beforeRetry });
      if (!options.async_write) await sender.drain();
    }
    this.buffered = [];
    this.bytes.length = 0;
    // At one timestamp a row they cannot be used up faster than time passes; at several, they can.
    if (hasTimestampPerAttempt) await waitForClock();
  }
}
