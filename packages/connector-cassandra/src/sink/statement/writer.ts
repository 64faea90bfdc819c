import type { RowBatch, SinkWriter, WriterContext } from "@outfall/connector-api";
import { ByteWriter, countRows } from "@outfall/connector-api/bytes";
import { type BadRow, badRow } from "../../cells/bad-row.ts";
import type { Timing } from "../../cells/target.ts";
import { MAX_ATTEMPTS } from "../../cluster/retry.ts";
import { readServerLimits, type ServerLimits } from "../../cluster/server-limits.ts";
import type { Session } from "../../cluster/session.ts";
import { executeFrame } from "../../protocol/frames.ts";
import { checkKeyCell, tokenFunction } from "../../protocol/tokens.ts";
import type { Routing } from "../../protocol/transport.ts";
import { checkRowSize } from "../encode/mutation-size.ts";
import {
  advanceClock,
  type ClockState,
  readClock,
  reserveTimestamps,
  TimeLimit,
  waitForClock,
} from "../encode/write-clock.ts";
import type { CassandraSinkOptions } from "../plan/config.ts";
import { writeLevel } from "../plan/config.ts";
import { reasonOfRefusal } from "../send/refusal.ts";
import { Sender } from "../send/sender.ts";
import type { BindRow } from "./plan.ts";
import { type Binder, compileBinder, prepareUserStatement, type UserStatement } from "./plan.ts";

/** Any TTL or write time in the statement may come from the row, so the row is to blame if the server refuses it. */
const TIMES_FROM_ROW: Timing = { source: "input", ttl: { of: () => undefined } };
const NOT_APPLIED = "the statement's IF condition was not met, so nothing was changed";

/**
 * Runs the user's statement once for each row. Each row is a request of its own, because the statements of a batch
 * share one write time, and the later of two rows with one key must win.
 */
export class StatementWriter implements SinkWriter<undefined, ClockState> {
  private readonly cells = new ByteWriter();
  private readonly key = new ByteWriter();
  private readonly tokenOf: ReturnType<typeof tokenFunction>;
  private readonly bind: Binder;
  private readonly sender: Sender;
  private readonly timeLimit: TimeLimit;

  private constructor(
    session: Session,
    private readonly options: CassandraSinkOptions,
    private readonly context: WriterContext<ClockState>,
    private readonly statement: UserStatement,
    private readonly limits: ServerLimits,
  ) {
    this.timeLimit = new TimeLimit(context);
    this.bind = compileBinder(statement, options, context.table);
    this.tokenOf = tokenFunction(statement.partitionKeyIndexes.length);
    const settings = { type: "UNLOGGED", consistency: writeLevel(options) } as const;
    this.sender = new Sender(session, settings, "Running the statement", context, statement.isIdempotent);
  }

  static async open(
    session: Session,
    options: CassandraSinkOptions,
    context: WriterContext<ClockState>,
  ): Promise<StatementWriter> {
    const statement = await prepareUserStatement(session, options);
    return new StatementWriter(session, options, context, statement, await readServerLimits(session, context.logger));
  }

  async write(batch: RowBatch): Promise<void> {
    const { cells, context, sender } = this;
    const kept = context.keepForRejection(batch);
    advanceClock();
    sender.ring.refresh();
    const bindRow = this.bind(batch);
    for (let index = 0; index < countRows(batch); index++) {
      const routing = this.encode(bindRow, index);
      if ("reason" in routing) {
        context.reject({ batch, index, ...routing });
        continue;
      }
      const values = cells.toBuffer();
      // A list that is written twice with one write time is doubled, so each attempt gets a later time.
      const firstTime = reserveTimestamps(MAX_ATTEMPTS);
      await this.timeLimit.cover();
      await sender.submit(values.length, async () => {
        const reason = await this.send(values, firstTime, routing);
        if (reason !== undefined) context.reject({ batch: kept, index, reason });
      });
      if (!this.options.async_write) await sender.drain();
    }
    await waitForClock();
  }

  flush(): Promise<void> {
    return this.sender.drain();
  }

  async prepareCommit(): Promise<undefined> {
    await this.flush();
  }

  snapshotState(): ClockState {
    return { clock: readClock() };
  }

  close(): Promise<void> {
    return this.sender.close();
  }

  /** Fills `cells`. The request goes to a replica if markers give the whole partition key, and else to any node. */
  private encode(bindRow: BindRow, row: number): Routing | BadRow {
    const { cells, key } = this;
    const { partitionKeyIndexes, markers } = this.statement;
    cells.length = 0;
    key.length = 0;
    const offsets = bindRow(cells, row);
    if ("reason" in offsets) return offsets;
    let column: string | undefined;
    try {
      checkRowSize(cells.length, this.limits);
      for (const index of partitionKeyIndexes) {
        const cell = cells.buffer.subarray(offsets[index], offsets[index + 1]);
        column = markers[index]?.name;
        checkKeyCell(cell.readInt32BE(0));
        key.bytes(cell);
      }
      return key.length === 0 ? {} : this.sender.ring.replicasOf(this.tokenOf(key, 0, key.length));
    } catch (error) {
      return badRow(error, column);
    }
  }

  /** Returns the reason why the row is bad, if it is. */
  private send(values: Buffer, firstTime: number, routing: Routing): Promise<string | undefined> {
    const { sender, statement, options } = this;
    const frameAt = (time: number): Buffer =>
      executeFrame(statement, writeLevel(options), statement.markers.length, values, time);
    return sender.retrier
      .run((earlierAttempts) => sender.modify(frameAt(firstTime + earlierAttempts), routing))
      .then(
        (isApplied) => (isApplied ? undefined : NOT_APPLIED),
        (error: unknown) => reasonOfRefusal(error, TIMES_FROM_ROW),
      );
  }
}
