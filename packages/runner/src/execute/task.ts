import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { ConnectorError, type Rejection, type RowBatch, type TaskContext, tableId } from "@outfall/connector-api";
import { inStage } from "../failure.ts";
import { labelledLogger } from "../logging.ts";
import type { Step, Task } from "../plan/plan.ts";
import { instantiate, type TaskHost } from "./host.ts";
import { fanOut, type Receiver } from "./receiver.ts";
import { type Open, withResources } from "./resources.ts";
import { SinkReceiver } from "./sink-receiver.ts";
import { transformReceiver } from "./transform-receiver.ts";

/** A batch job has one checkpoint, after its last row. */
const FINAL_CHECKPOINT = { id: 1 };

/** Reads a task's splits into its writers, and has those prepare their commit. Committing is the caller's part. */
export function runTask(task: Task, host: TaskHost): Promise<void> {
  return withResources(host.logger, (open) => new TaskRun(task, host, open).run());
}

class TaskRun {
  private readonly sinks = new Map<number, SinkReceiver>();
  /** What is passing down the chain, to say where a bad row came from. */
  private current: { splitId: string; batch: RowBatch; rowsBefore: number } | undefined;

  constructor(
    private readonly task: Task,
    private readonly host: TaskHost,
    private readonly open: Open,
  ) {}

  async run(): Promise<void> {
    const { task } = this;
    for (const writers of task.writers) this.sinks.set(writers.target.id, await this.openSink(writers));
    const routes = new Map<string, Receiver>();
    for (const route of task.routes) routes.set(route.tableId, await this.openSteps(route.steps));

    await inStage(task.source.label, () => this.read(routes));
    for (const sink of this.sinks.values()) await sink.prepareCommit(FINAL_CHECKPOINT);
  }

  private async read(routes: ReadonlyMap<string, Receiver>): Promise<void> {
    const { task, host } = this;
    const { plugin, options } = await instantiate(task.source, host.registry);
    const { label } = task.source;
    const reader = await this.open(label, () => plugin.createReader(options, this.context(label, task.subtaskIndex)));

    for (const split of task.splits) {
      let rowsBefore = 0;
      for await (const event of reader.read(split)) {
        host.signal.throwIfAborted();
        const id = event.type === "rows" ? event.tableId : tableId(event.change.before);
        const route = routes.get(id);
        if (!route) throw new ConnectorError(`It read from a table "${id}" that it did not plan.`);

        if (event.type === "schema-change") {
          await route.applySchemaChange(event.change);
        } else {
          this.current = { splitId: split.id, batch: event.batch, rowsBefore };
          rowsBefore += event.batch.rows.length;
          host.emit({ type: "read", rows: event.batch.rows.length });
          await route.write(event.batch);
        }
        // A chain that never waits for I/O would starve sockets, timers, signals and the other tasks.
        await yieldToEventLoop();
      }
    }
    // A reader may end early when it sees the signal; that must not pass for the end of its input.
    host.signal.throwIfAborted();
  }

  private async openSink({ target, firstIndex }: Task["writers"][number]): Promise<SinkReceiver> {
    const { plugin, options } = await instantiate(target, this.host.registry);
    const shared = {
      table: target.table,
      restoredStates: [],
      print: (text: string) => this.host.print(target.id, text),
    };
    const writers = [];
    for (let replica = 0; replica < target.replicas; replica++) {
      const context = { ...this.context(target.label, firstIndex + replica), ...shared };
      writers.push(await this.open(target.label, () => plugin.createWriter(options, context)));
    }
    return new SinkReceiver(target, writers, (rejection) => this.reject(rejection), this.host);
  }

  private async openSteps(steps: readonly Step[]): Promise<Receiver> {
    const receivers: Receiver[] = [];
    for (const step of steps) {
      if (step.type === "sink") {
        receivers.push(this.sinks.get(step.targetId) as SinkReceiver);
        continue;
      }
      const { plugin, options } = await instantiate(step, this.host.registry);
      const context = { ...this.context(step.label, this.task.subtaskIndex), table: step.table };
      const transformer = await this.open(step.label, () => plugin.createTransformer(options, context));
      receivers.push(transformReceiver(step.label, transformer, await this.openSteps(step.next), this.host));
    }
    return fanOut(receivers);
  }

  private context(label: string, subtaskIndex: number): TaskContext {
    const { runId, signal, logger } = this.host;
    const reject = (rejection: Rejection): never => this.reject(rejection);
    return { runId, signal, subtaskIndex, logger: labelledLogger(logger, label), reject };
  }

  private reject({ batch, index, column, reason }: Rejection): never {
    const { current } = this;
    // A transform makes new rows, which cannot be traced back to a place in the split.
    const position = current?.batch.rows.indexOf(batch.rows[index] ?? []) ?? -1;
    const row =
      current && position >= 0 ? `Row ${current.rowsBefore + position + 1} of split "${current.splitId}"` : "A row";
    throw new ConnectorError(`${row} is rejected${column === undefined ? "" : ` in column "${column}"`}: ${reason}.`);
  }
}
