import { ConnectorError } from "@outfall/connector-api";
import { admitBadRow, badRowPolicy } from "../execute/bad-row-policy.ts";
import { Clerk, type Ending, type ExecutionTools } from "../execute/clerk.ts";
import type { TaskSnapshot } from "../execute/host.ts";
import type { Plan, Task } from "../plan/plan.ts";
import { reportClosingErrors } from "../resources.ts";
import type { SavedCheckpoint } from "../state/saved-run.ts";
import type { Success, TaskPlan, TaskResult } from "./protocol.ts";

/** What sets one execution's tasks apart from those of any other. */
export type Assignment = Pick<TaskPlan, "runId" | "checkpointId" | "rejectedBefore" | "plan">;

/** Has the tasks run, and yields the results that count. It gives them up when `signal` aborts, or it is left early. */
export type Dispatch = (assignment: Assignment, signal: AbortSignal) => AsyncIterable<TaskResult>;

const MOST_TASKS_LISTED = 10;

/** Stores the result of each task that ran elsewhere, and commits them all together. */
export class RemoteExecution {
  readonly clerk: Clerk;
  private readonly failure = new AbortController();
  /** For each task, what the next checkpoint is to hold of it. */
  private readonly standing: TaskSnapshot[];
  private readonly unfinished: Set<number>;

  constructor(
    private readonly plan: Plan,
    from: SavedCheckpoint,
    private readonly tools: ExecutionTools,
    private readonly dispatch: Dispatch,
  ) {
    this.clerk = new Clerk(plan, from, tools, this.failure.signal);
    this.standing = plan.tasks.map(notBegun);
    this.unfinished = new Set(plan.tasks.keys());
  }

  async run(isRestored: boolean): Promise<Ending> {
    const { signal } = this.failure;
    const ending = await this.work(isRestored).catch((error: unknown) => this.failure.abort(error));
    reportClosingErrors(await this.clerk.close(), this.failure, { signal, logger: this.tools.logger });
    return ending && !signal.aborted ? ending : this.clerk.endingAfter(signal.reason);
  }

  private async work(isRestored: boolean): Promise<Ending> {
    const { plan, unfinished } = this;
    const { ledger, checkpointer } = this.clerk;
    const { journal, logger, stopping } = this.tools;
    await checkpointer.open(isRestored);
    const { id, counts } = ledger.checkpoint;
    const assignment = { runId: journal.runId, checkpointId: id + 1, rejectedBefore: counts.rejected, plan };

    for await (const result of this.dispatch(assignment, stopping)) {
      if (result.runId !== assignment.runId || result.checkpointId !== assignment.checkpointId) {
        throw new Error(`The result of task ${result.task} belongs to another plan, of run ${result.runId}.`);
      }
      if (!unfinished.has(result.task)) continue;
      for (const [level, message] of result.log) logger[level](`Task ${result.task}: ${message}`);
      if (result.status === "failed") throw new ConnectorError(result.error, { transient: result.transient });
      await this.accept(result.task, result);
      logger.debug(`Task ${result.task} is done, on ${result.host}. ${unfinished.size} are left.`);
    }
    if (unfinished.size === 0) {
      await checkpointer.commitAll(this.standing);
      return "done";
    }
    if (!stopping.aborted) {
      const listed = [...unfinished].slice(0, MOST_TASKS_LISTED).join(", ");
      throw new Error(`${unfinished.size} of ${plan.tasks.length} tasks have no result, among them: ${listed}.`);
    }
    await checkpointer.store(this.standing);
    return "stopped";
  }

  private async accept(task: number, { events, printed, snapshot }: Success): Promise<void> {
    const { clerk } = this;
    const { id, counts } = clerk.ledger.checkpoint;
    // A task knows only of its own bad rows.
    const badRows = badRowPolicy(this.tools.env, counts.rejected);
    for (const event of events) if (event.type === "rejected") admitBadRow(badRows, event.message);

    for (const event of events) clerk.take(event.type === "rejected" ? { ...event, checkpoint: id + 1 } : event);
    for (const [targetId, text] of printed) await clerk.print(targetId, text);
    await clerk.checkpointer.store(this.standing.with(task, snapshot));
    this.standing[task] = { ...snapshot, tally: [] };
    this.unfinished.delete(task);
  }
}

function notBegun({ sourceIndex, splits, writers }: Task): TaskSnapshot {
  const writerStates = writers.flatMap(({ target, restoredStates }) =>
    restoredStates.flat().map((state) => ({ targetId: target.id, state })),
  );
  return { sourceIndex, splits, writerStates, tally: [], changedTables: [], hasMoved: false };
}
