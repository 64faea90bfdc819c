import {
  type Checkpoint,
  ConnectorError,
  filterBatch,
  type RowBatch,
  type SchemaChange,
  type SinkWriter,
  type Table,
  type TaskContext,
} from "@outfall/connector-api";
import { inStage } from "../failure.ts";
import type { Target } from "../plan/plan.ts";
import type { TaskHost } from "./host.ts";
import type { Receiver } from "./receiver.ts";
import { divideByKey } from "./replicas.ts";

interface Replica {
  readonly writer: SinkWriter<unknown, unknown>;
  /** Taken since the last `prepareCommit`. */
  rows: number;
}

/** One task's writers for one target, behind the target's write contract. */
export class SinkReceiver implements Receiver {
  private readonly replicas: readonly Replica[];
  private table: Table;
  private batchCount = 0;

  constructor(
    private readonly target: Target,
    writers: readonly SinkWriter<unknown, unknown>[],
    private readonly reject: TaskContext["reject"],
    private readonly host: TaskHost,
  ) {
    this.replicas = writers.map((writer) => ({ writer, rows: 0 }));
    this.table = target.table;
  }

  write(input: RowBatch): Promise<void> {
    return inStage(this.target.label, async () => {
      const batch = this.withWritableKinds(input);
      const { replicas, table } = this;
      if (replicas.length === 1 || !table.primaryKey) return this.send(this.batchCount++ % replicas.length, batch);
      for (const [index, share] of divideByKey(batch, table, replicas.length).entries()) await this.send(index, share);
    });
  }

  applySchemaChange(change: SchemaChange): Promise<void> {
    return inStage(this.target.label, async () => {
      for (const { writer } of this.replicas) {
        if (this.target.contract.schemaChanges === "reject" || !writer.applySchemaChange) {
          throw new ConnectorError("The input's schema changed, which this sink cannot follow.");
        }
        await writer.applySchemaChange(change);
      }
      this.table = change.after;
    });
  }

  async prepareCommit(checkpoint: Checkpoint): Promise<void> {
    for (const replica of this.replicas) {
      const commitInfo = await inStage(this.target.label, () => replica.writer.prepareCommit(checkpoint));
      this.host.emit({ type: "prepared", targetId: this.target.id, rows: replica.rows, commitInfo });
      replica.rows = 0;
    }
  }

  private async send(index: number, batch: RowBatch): Promise<void> {
    if (batch.rows.length === 0) return;
    const replica = this.replicas[index] as Replica;
    replica.rows += batch.rows.length;
    this.host.emit({ type: "sent", rows: batch.rows.length });
    await replica.writer.write(batch);
  }

  private withWritableKinds(batch: RowBatch): RowBatch {
    const { rowKinds } = this.target.contract;
    if (!batch.kinds && rowKinds.INSERT === "write") return batch;
    return filterBatch(batch, (index) => {
      const kind = batch.kinds?.[index] ?? "INSERT";
      if (rowKinds[kind] === "ignore") this.host.emit({ type: "filtered", rows: 1 });
      if (rowKinds[kind] === "reject") this.reject({ batch, index, reason: `this sink does not take ${kind} rows` });
      return rowKinds[kind] === "write";
    });
  }
}
