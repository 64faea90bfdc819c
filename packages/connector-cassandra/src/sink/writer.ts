import {
  type Rejection,
  type RowBatch,
  type SchemaChange,
  type SinkWriter,
  type Table,
  type WriterContext,
  withOtherHalf,
} from "@outfall/connector-api";
import { ByteWriter, countRows, returnWriter } from "@outfall/connector-api/bytes";
import { type BadRow, badRow, UNPAIRED_UPDATE } from "../cells/bad-row.ts";
import type { CellRow } from "../cells/cell.ts";
import { needsReadBeforeWrite, withWriteTime } from "../cells/cell.ts";
import { asDeletions, RowPacker } from "../cells/from-input.ts";
import { isList } from "../cluster/catalog.ts";
import { changeSchema } from "../cluster/change-schema.ts";
import { MAX_ATTEMPTS } from "../cluster/retry.ts";
import { readServerLimits, type ServerLimits } from "../cluster/server-limits.ts";
import type { Session } from "../cluster/session.ts";
import { rethrowTransient } from "../protocol/errors.ts";
import { batchFrame } from "../protocol/frames.ts";
import { checkRowSize } from "./encode/mutation-size.ts";
import type { PlacedRow } from "./encode/statement-encoder.ts";
import { StatementEncoder } from "./encode/statement-encoder.ts";
import {
  advanceClock,
  type ClockState,
  readClock,
  reserveTimestamps,
  TimeLimit,
  waitForClock,
} from "./encode/write-clock.ts";
import { type CassandraSinkOptions, createsSchema, setsCounters } from "./plan/config.ts";
import { batchSettingsOf, mapColumns, readTypedTable, type TypedTable } from "./plan/map-columns.ts";
import { addStatements, requireFit } from "./plan/schema-change.ts";
import { type BatchRequest, deliver, recover } from "./send/delivery.ts";
import { groupRows } from "./send/grouping.ts";
import { RowBuffer } from "./send/row-buffer.ts";
import type { RowWriter } from "./send/row-writer.ts";
import { prepareRowWriter } from "./send/row-writer.ts";
import { Sender } from "./send/sender.ts";
import { tombstoneCounter } from "./tombstones.ts";

/** The buffer is sent at this size, even if it has fewer than `batch_size` rows. Just below 4 MiB, where it would double. */
const MAX_BUFFERED_BYTES = 4_000_000;

/** What a writer needs for one shape of its input. */
interface Encoding {
  readonly packer: RowPacker;
  readonly encoder: StatementEncoder;
  /** Present if some rows need a read before their write. */
  readonly rowWriter: RowWriter | undefined;
}

interface EncodedRow extends PlacedRow, Pick<Rejection, "batch" | "index"> {
  /** Set if the row needs a read before its write. The encoded statements are then not sent. */
  readonly cells?: CellRow;
}

/** Encodes rows into a buffer as they arrive. `send` groups the rows into requests for the `Sender`. */
export class CassandraWriter implements SinkWriter<undefined, ClockState> {
  private buffered = new RowBuffer();
  /** The rows that need a read before their write. */
  private readonly lone: EncodedRow[] = [];
  private readonly keyChanges: { readonly before: EncodedRow; readonly after: EncodedRow }[] = [];
  private readonly countTombstones: ReturnType<typeof tombstoneCounter>;
  /** Whether rows were sent since the last `prepareCommit`. */
  private hasSent = false;
  private readonly sender: Sender;
  private readonly timeLimit: TimeLimit;
  /**
   * If the input's schema can change, the statements are prepared at the first row. A resumed run may begin with a schema
   * change for which the table has already been altered.
   */
  private encoding: Encoding | undefined;
  /** The cells of the row that was encoded last, if that row needs a read before its write. */
  private loneCells: CellRow | undefined;
  /** The key of an UPDATE_BEFORE. */
  private readonly oldKey = new ByteWriter();

  private constructor(
    private readonly session: Session,
    private readonly options: CassandraSinkOptions,
    private readonly context: WriterContext<ClockState>,
    private readonly typed: TypedTable,
    private readonly limits: ServerLimits,
  ) {
    const settings = batchSettingsOf(typed.table, options);
    const isIdempotent = settings.type !== "COUNTER" || setsCounters(options, context.table);
    this.timeLimit = new TimeLimit(context);
    this.sender = new Sender(session, settings, `Writing to ${typed.table.displayName}`, context, isIdempotent);
    this.countTombstones = tombstoneCounter(context.logger);
  }

  static async open(
    session: Session,
    options: CassandraSinkOptions,
    context: WriterContext<ClockState>,
  ): Promise<CassandraWriter> {
    const typed = await readTypedTable(session, options);
    const limits = await readServerLimits(session, context.logger);
    const writer = new CassandraWriter(session, options, context, typed, limits);
    if (!context.table.evolves) writer.encoding = await writer.prepareEncoding(typed, context.table);
    return writer;
  }

  async write(given: RowBatch): Promise<void> {
    const batch = this.options.delete_rows ? asDeletions(given) : given;
    this.encoding ??= await this.prepareEncoding(this.typed, this.context.table);
    const { packer } = this.encoding;
    const { truncation, timing } = packer.target;
    const kept = this.context.keepForRejection(batch);
    this.countTombstones(batch, packer.target);
    advanceClock();
    truncation.count = 0;
    packer.open(batch);
    for (let index = 0; index < countRows(batch); ) {
      index = this.addRows(batch, kept, index);
      if (this.isFull) await this.send();
    }
    if (truncation.count > 0) this.context.countTruncated(truncation.count);
    // A TTL starts when the server gets the write, so time in the buffer would delay a preserved expiry.
    if (timing.source === "input" || (timing.hasInputExpiry && batch.writeTimes)) await this.send();
  }

  async flush(): Promise<void> {
    await this.send();
    await this.sender.drain();
  }

  hasSentRows(): boolean {
    return this.hasSent;
  }

  async prepareCommit(): Promise<undefined> {
    await this.flush();
    // An idle writer frees its buffer, because a job has a writer for each table.
    if (!this.hasSent) this.buffered = new RowBuffer();
    this.hasSent = false;
    await waitForClock();
  }

  snapshotState(): ClockState {
    return { clock: readClock() };
  }

  async applySchemaChange(change: SchemaChange): Promise<void> {
    await this.flush();
    await waitForClock();
    const { session, options, context } = this;
    const readTable = (): Promise<TypedTable> => readTypedTable(session, options).catch(rethrowTransient);
    for (const statement of createsSchema(options) ? addStatements(await readTable(), change, options.fields) : []) {
      context.logger.info(statement);
      await changeSchema(session, statement, options.request_timeout_ms, context);
    }
    const typed = await readTable();
    requireFit(typed, change, options.fields);
    this.encoding = await this.prepareEncoding(typed, { ...change.after, evolves: true });
  }

  close(): Promise<void> {
    return this.sender.close();
  }

  /** Rejecting one half of an update rejects the other half too. */
  private readonly reject = (rejection: Rejection): void => {
    for (const half of withOtherHalf(rejection)) this.context.reject(half);
  };

  private get rowCount(): number {
    return this.buffered.count + this.lone.length + this.keyChanges.length;
  }

  private get isFull(): boolean {
    return this.rowCount >= this.options.batch_size || this.buffered.bytes.length >= MAX_BUFFERED_BYTES;
  }

  private async prepareEncoding(typed: TypedTable, input: Table): Promise<Encoding> {
    const { session, options, sender, context } = this;
    const target = mapColumns(typed, options, input);
    const { timing, columns, setsCounters } = target;
    const mayRead = setsCounters || ((timing.source !== "clock" || timing.hasInputExpiry) && columns.some(isList));
    try {
      const encoder = await StatementEncoder.prepare(session, target);
      const rowWriter = mayRead
        ? await prepareRowWriter(session, encoder, sender, context.mayHaveOwnChanges)
        : undefined;
      return { packer: new RowPacker(target), encoder, rowWriter };
    } catch (error) {
      rethrowTransient(error);
    }
  }

  /** Buffers or rejects rows from `first` on, until the buffer is full. Returns the index of the next row. */
  private addRows(batch: RowBatch, kept: RowBatch, first: number): number {
    const count = countRows(batch);
    let index = first;
    for (; index < count && !this.isFull; index++) {
      if (batch.kinds?.[index] === "UPDATE_BEFORE") {
        index += this.addUpdate(batch, kept, index);
        continue;
      }
      const bad = this.encode(index);
      if (bad) this.context.reject({ batch, index, ...bad });
      else this.addEncoded(kept, index);
    }
    return index;
  }

  /** Appends the row's statements to the buffer's bytes, or returns why it cannot. */
  private encode(index: number): BadRow | undefined {
    const { packer, encoder, rowWriter } = this.encoding as Encoding;
    const { row, target } = packer;
    const { bytes } = this.buffered;
    const start = bytes.length;
    const truncatedBefore = target.truncation.count;
    const bad = packer.read(index);
    if (bad) return bad;
    this.loneCells = undefined;
    if (row.stamps || (rowWriter && (row.writtenAt !== undefined || target.setsCounters))) this.settleTimes();
    try {
      encoder.encode(bytes, row);
      checkRowSize(bytes.length - start, this.limits);
      return undefined;
    } catch (error) {
      bytes.length = start;
      target.truncation.count = truncatedBefore;
      return badRow(error);
    }
  }

  /** For a row whose write time a retry cannot simply raise. Its lists and counters need a read before the write. */
  private settleTimes(): void {
    const { packer, rowWriter } = this.encoding as Encoding;
    const { row, target } = packer;
    const isFromClock = target.timing.source === "clock";
    if (!isFromClock && !rowWriter) return;
    // Each attempt to write a list needs a later time than the attempt before it.
    const cells = isFromClock ? withWriteTime(BigInt(reserveTimestamps(MAX_ATTEMPTS)), row.unpack()) : row.unpack();
    if (isFromClock) row.pack(cells, row.isDeleted);
    if (!row.isDeleted && needsReadBeforeWrite(target, cells)) this.loneCells = cells;
  }

  private addEncoded(batch: RowBatch, index: number): void {
    if (this.loneCells) this.lone.push(this.lastRow(batch, index));
    else this.buffered.add((this.encoding as Encoding).encoder.placed, batch, index);
  }

  private lastRow(batch: RowBatch, index: number): EncodedRow {
    // Spreading `placed` would cost more than encoding the row.
    const { start, end, statements, timeAt, size, token } = (this.encoding as Encoding).encoder.placed;
    return { start, end, statements, timeAt, size, token, batch, index, cells: this.loneCells };
  }

  /**
   * Buffers the UPDATE_BEFORE at `index` and its UPDATE_AFTER. The old row is deleted only if the key changed. If
   * either half cannot be encoded, both are rejected. Returns how many rows after `index` were consumed.
   */
  private addUpdate(batch: RowBatch, kept: RowBatch, index: number): number {
    if (batch.kinds?.[index + 1] !== "UPDATE_AFTER") {
      this.context.reject({ batch, index, ...UNPAIRED_UPDATE });
      return 0;
    }
    const { oldKey } = this;
    const { packer } = this.encoding as Encoding;
    if (packer.hasSameKey(index, index + 1)) {
      const bad = this.encode(index + 1);
      if (bad) this.reject({ batch, index: index + 1, ...bad });
      else this.addEncoded(kept, index + 1);
      return 1;
    }
    // Two spellings can still be one key, as 07 and 7 are.
    const { row } = packer;
    const start = this.buffered.bytes.length;
    const badBefore = this.encode(index);
    const before = this.lastRow(kept, index);
    oldKey.length = 0;
    if (!badBefore) oldKey.copy(row.bytes.view, 0, row.keyEnd);
    const badAfter = this.encode(index + 1);
    const bad = badAfter ?? badBefore;
    if (bad) {
      this.buffered.bytes.length = start;
      this.reject({ batch, index: badAfter ? index + 1 : index, ...bad });
    } else if (oldKey.buffer.compare(row.bytes.buffer, 0, row.keyEnd, 0, oldKey.length) === 0) {
      this.addEncoded(kept, index + 1);
    } else this.keyChanges.push({ before, after: this.lastRow(kept, index + 1) });
    return 1;
  }

  private async send(): Promise<void> {
    const { sender, buffered, lone, keyChanges } = this;
    const encoder = this.encoding?.encoder;
    if (!encoder || this.rowCount === 0) return;
    this.hasSent = true;
    await this.timeLimit.cover();
    sender.ring.refresh();
    for (const { rows, replicas: routing } of groupRows(buffered, sender.ring, this.limits)) {
      const { frame, memory, rows: sent } = buffered.pack(rows, sender.settings);
      const turn = this.paced(
        sender.submitWrite({
          frame,
          routing,
          recover: (failure) => recover(failure, { frame, rows: sent, routing, encoder }, sender, this.reject),
          release: () => returnWriter(memory),
        }),
      );
      if (turn) await turn;
    }
    for (const row of lone) await this.submit(row.end - row.start, () => this.writeAlone(row, this.reject));
    for (const { before, after } of keyChanges) await this.submitKeyChange(encoder, before, after);
    buffered.clear();
    lone.length = 0;
    keyChanges.length = 0;
    // With several timestamps reserved for each row, the write clock can run ahead of real time.
    if (encoder.hasTimePerAttempt) await waitForClock();
  }

  /** Deletes the old row only after the new row is acknowledged. Both already have write times, so order is kept. */
  private submitKeyChange(encoder: StatementEncoder, before: EncodedRow, after: EncodedRow): Promise<void> | undefined {
    const deletion = this.requestFor(encoder, before);
    const write = this.requestFor(encoder, after);
    return this.submit(deletion.frame.length + write.frame.length, async () => {
      let isRefused = false;
      const reject = (rejection: Rejection): void => {
        isRefused = true;
        this.reject(rejection);
      };
      await (after.cells ? this.writeAlone(after, reject) : deliver(write, this.sender, reject));
      if (!isRefused) await deliver(deletion, this.sender, this.reject);
    });
  }

  private async writeAlone({ cells, batch, index }: EncodedRow, reject: (rejection: Rejection) => void): Promise<void> {
    await this.encoding?.rowWriter
      ?.write(cells as CellRow)
      .catch((error: unknown) => reject({ batch, index, ...badRow(error) }));
  }

  private requestFor(encoder: StatementEncoder, row: EncodedRow): BatchRequest {
    const { settings, ring } = this.sender;
    const frame = batchFrame(this.buffered.bytes.view, [row], settings);
    return { frame, rows: () => [row], routing: ring.replicasOf(row.token), encoder };
  }

  private submit(bytes: number, work: () => Promise<void>): Promise<void> | undefined {
    return this.paced(this.sender.submit(bytes, work));
  }

  /** Without `async_write`, a request's turn lasts until it is acknowledged. */
  private paced(turn: Promise<void> | undefined): Promise<void> | undefined {
    return this.options.async_write ? turn : Promise.resolve(turn).then(() => this.sender.drain());
  }
}
