import {
  ConnectorError,
  isOptionsError,
  type RowBatch,
  type SchemaChange,
  type SinkWriter,
  type Table,
  type WriterContext,
} from "@outfall/connector-api";
import { countRows } from "@outfall/connector-api/bytes";
import type { Connection } from "../server/connection.ts";
import type { JdbcSinkOptions } from "./config.ts";
import { RowBuffer } from "./row-buffer.ts";
import { lineWriter } from "./row-encoder.ts";
import { alterStatements } from "./save-mode.ts";
import { Sender } from "./sender.ts";
import { mapColumns, requireTarget } from "./target.ts";
import { ownerName, type PreparedTransaction, prepareTransaction } from "./transactions.ts";
import { queryPlan } from "./user-query.ts";
import { tablePlan, type WritePlan } from "./write-plan.ts";

/** The buffer is sent at this size, even if it has fewer than `batch_size` rows. */
const MAX_BUFFERED_BYTES = 2_000_000;

/** Throws `OptionsError`. */
export async function planWrites(connection: Connection, options: JdbcSinkOptions, input: Table): Promise<WritePlan> {
  if (options.query) return queryPlan(connection, options.query, input);
  return tablePlan(connection, mapColumns(await requireTarget(connection, options, input), options, input), options);
}

/** Fills one buffer while the server works on the other. It owns the connection. */
export class JdbcWriter implements SinkWriter<PreparedTransaction> {
  private filling = new RowBuffer();
  private spare = new RowBuffer();
  private sending: Promise<void> = Promise.resolve();
  /** Whether rows were sent since the last `prepareCommit`. */
  private hasSent = false;
  private readonly sender: Sender;
  /** Made at the first row, because a resumed run may begin with a schema change for which the table is already altered. */
  private plan: WritePlan | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly options: JdbcSinkOptions,
    private readonly context: WriterContext,
  ) {
    this.sender = new Sender(connection, context, options.max_retries);
  }

  acceptsBytes(): true {
    return true;
  }

  async write(batch: RowBatch): Promise<void> {
    const { context, options } = this;
    this.plan ??= await planWrites(this.connection, options, context.table);
    const writeLine = lineWriter(batch, this.plan.cells, this.plan.key);
    const kept = context.keepForRejection?.(batch) ?? batch;
    // A row that is rejected at once is shown with its values, which `kept` may lack.
    const reject: WriterContext["reject"] = (rejection) => context.reject({ ...rejection, batch });
    for (let index = 0, count = countRows(batch); index < count; ) {
      index += this.filling.add(kept, index, writeLine, reject);
      if (this.filling.count >= options.batch_size || this.filling.size >= MAX_BUFFERED_BYTES)
        await this.startSending();
    }
  }

  async flush(): Promise<void> {
    await this.startSending();
    await this.sending;
  }

  hasSentRows(): boolean {
    return this.hasSent;
  }

  async prepareCommit(): Promise<PreparedTransaction | undefined> {
    await this.flush();
    const prepared = this.sender.isInTransaction
      ? await prepareTransaction(this.connection, ownerName(this.context))
      : undefined;
    this.sender.isInTransaction = false;
    // An idle writer frees its buffers, because a job has a writer for each table.
    if (!this.hasSent) [this.filling, this.spare] = [new RowBuffer(), new RowBuffer()];
    this.hasSent = false;
    return prepared;
  }

  async applySchemaChange({ changes, after }: SchemaChange): Promise<void> {
    const { connection, options, context } = this;
    await this.flush();
    for (const statement of alterStatements(await requireTarget(connection, options, after), changes, options)) {
      context.logger.info(statement);
      await connection.query(statement);
    }
    this.plan = await planWrites(connection, options, after).catch((cause: unknown) => {
      if (!isOptionsError(cause)) throw cause;
      throw new ConnectorError(`The input's schema changed. ${cause.message} Alter the table, and resume the run.`, {
        cause,
      });
    });
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  private async startSending(): Promise<void> {
    await this.sending;
    const rows = this.filling;
    if (rows.count === 0) return;
    [this.filling, this.spare] = [this.spare, rows];
    this.hasSent = true;
    this.sending = this.send(rows);
    // The next call awaits the promise, and reports its error.
    this.sending.catch(() => {});
  }

  private async send(rows: RowBuffer): Promise<void> {
    if (this.options.is_exactly_once && !this.sender.isInTransaction) {
      await this.connection.query("BEGIN");
      this.sender.isInTransaction = true;
    }
    await this.sender.send(rows, this.plan as WritePlan);
    rows.clear();
  }
}
