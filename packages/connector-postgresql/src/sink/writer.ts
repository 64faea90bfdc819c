import type { RowContext } from "@outfall/connector-api";
import {
  type BatchingWriter,
  batchingWriter,
  ConnectorError,
  isOptionsError,
  type RowBatch,
  type SchemaChange,
  type SinkWriter,
  type WriterContext,
} from "@outfall/connector-api";
import type { Connection } from "../server/connection.ts";
import type { JdbcSinkOptions } from "./config.ts";
import { RowBuffer } from "./row-buffer.ts";
import { lineWriter } from "./row-encoder.ts";
import { alterStatements } from "./save-mode.ts";
import { Sender } from "./sender.ts";
import type { Session } from "./session.ts";
import { findStaging } from "./staging.ts";
import { mapColumns, requireTarget } from "./target.ts";
import type { Transaction } from "./transactions.ts";
import { describeTransaction, prepareTransaction } from "./transactions.ts";
import { queryPlan } from "./user-query.ts";
import { tablePlan, type WritePlan } from "./write-plan.ts";

/** The buffer is sent at this size, even if it has fewer than `batch_size` rows. */
const MAX_BUFFERED_BYTES = 2_000_000;

/** Throws `OptionsError`. */
export async function planWrites(
  connection: Connection,
  options: JdbcSinkOptions,
  { table: input, runId }: Pick<RowContext, "table" | "runId">,
): Promise<WritePlan> {
  if (options.query) return queryPlan(connection, options.query, input);
  const target = mapColumns(await requireTarget(connection, options, input), options, input);
  const staging = await findStaging(connection, target.table, runId);
  return tablePlan(staging ? { ...target, table: { ...target.table, sql: staging.sql } } : target, options);
}

/** Fills one buffer while the server works on the other. */
export class JdbcWriter implements SinkWriter<Transaction> {
  private filling = new RowBuffer();
  private spare = new RowBuffer();
  private readonly batching: BatchingWriter;
  /** Made at the first row, because a resumed run may begin with a schema change for which the table is already altered. */
  private plan: WritePlan | undefined;

  constructor(
    private readonly session: Session,
    private readonly options: JdbcSinkOptions,
    private readonly context: WriterContext,
  ) {
    const isHeld = options.is_exactly_once || context.contract.holdsTransaction;
    const sender = new Sender((request) => session.atomically(request, isHeld), context, options.max_retries);
    this.batching = batchingWriter(context, {
      adderFor: (batch) => {
        const { cells, key } = this.plan as WritePlan;
        const [writeLine, kept] = [lineWriter(batch, cells, key), context.keepForRejection(batch)];
        return (index, isPair) => this.filling.add(kept, index, isPair, writeLine);
      },
      isFull: () => this.filling.count >= options.batch_size || this.filling.size >= MAX_BUFFERED_BYTES,
      isEmpty: () => this.filling.count === 0,
      sendNext: async () => {
        const rows = this.filling;
        [this.filling, this.spare] = [this.spare, rows];
        await sender.send(rows, this.plan as WritePlan);
        rows.clear();
      },
    });
    session.writers.add(this);
  }

  async write(batch: RowBatch): Promise<void> {
    this.plan ??= await this.session.use((connection) => planWrites(connection, this.options, this.context));
    await this.batching.write(batch);
  }

  async flush(): Promise<void> {
    await this.batching.flush();
  }

  hasSentRows(): boolean {
    return this.batching.hasSentRows() && !this.context.contract.holdsTransaction;
  }

  async prepareCommit(): Promise<Transaction | undefined> {
    await this.flush();
    const transaction = await this.prepareTransaction();
    // An idle writer frees its buffers, because a job has a writer for each table.
    if (!this.batching.hasSentRows()) [this.filling, this.spare] = [new RowBuffer(), new RowBuffer()];
    await this.batching.prepareCommit();
    return transaction;
  }

  async commit(): Promise<void> {
    if (this.context.contract.holdsTransaction) await this.session.inOpenTransaction((connection) => connection.end());
  }

  async applySchemaChange({ changes, after }: SchemaChange): Promise<void> {
    const { options, context } = this;
    await this.flush();
    this.plan = await this.session
      .use(async (connection) => {
        for (const statement of await alterStatements(
          connection,
          await requireTarget(connection, options, after),
          changes,
          options,
        )) {
          context.logger.info(statement);
          await connection.query(statement);
        }
        return planWrites(connection, options, { ...context, table: after });
      })
      .catch((cause: unknown) => {
        if (!isOptionsError(cause)) throw cause;
        throw new ConnectorError(`The input's schema changed. ${cause.message} Alter the table, and resume the run.`, {
          cause,
        });
      });
  }

  private async prepareTransaction(): Promise<Transaction | undefined> {
    const { session, options, context } = this;
    if (context.contract.holdsTransaction) return session.inOpenTransaction(describeTransaction);
    if (!options.is_exactly_once) return undefined;
    for (const writer of session.writers) await writer.flush();
    return session.inOpenTransaction((connection) => prepareTransaction(connection, context.runId));
  }
}
