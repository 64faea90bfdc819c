import { ConnectorError } from "@outfall/connector-api";
import { reportClosingErrors } from "../../model/resources.ts";
import type { Task } from "../../plan/plan.ts";
import type { TaskSnapshot } from "../../task/host.ts";
import { admitBadRow, badRowPolicy } from "../../task/rows/bad-row-policy.ts";
import type { Attempt } from "../attempt.ts";
import type { Ending, Executor } from "../executor.ts";
import type { Success, TaskPlan, TaskResult } from "./protocol.ts";

/** The tasks of one attempt, with the ids that their results must carry. */
export type Assignment = Pick<TaskPlan, "runId" | "checkpointId" | "rejectedBefore" | "plan">;

/** Runs the tasks remotely and yields their results. Cancels them when `signal` aborts or the loop is left early. */
export type Dispatch = (assignment: Assignment, signal: AbortSignal) => AsyncIterable<TaskResult>;

const MOST_TASKS_LISTED = 10;

/** Stores the result of each task that ran elsewhere, and commits them all together. */
export class RemoteExecutor implements Executor {
  /** Each task's snapshot for the next checkpoint. */
  private readonly snapshots: TaskSnapshot[];
  private readonly unfinished: Set<number>;

  constructor(
    private readonly attempt: Attempt,
    private readonly dispatch: Dispatch,
  ) {
    this.snapshots = attempt.plan.tasks.map(notStarted);
    this.unfinished = new Set(attempt.plan.tasks.keys());
  }

  async run(isRestored: boolean): Promise<Ending> {
    const { failure, tools } = this.attempt;
    const ending = await this.work(isRestored).catch((error: unknown) => void failure.abort(error));
    reportClosingErrors(await this.attempt.close(), failure, { signal: failure.signal, logger: tools.logger });
    return this.attempt.conclude(ending);
  }

  private async work(isRestored: boolean): Promise<Ending> {
    const { unfinished } = this;
    const { plan, builder, coordinator, tools } = this.attempt;
    const { store, logger, stopping } = tools;
    await coordinator.open(isRestored);
    const { id, counts } = builder.checkpoint;
    const assignment = { runId: store.runId, checkpointId: id + 1, rejectedBefore: counts.rejected, plan };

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
      await coordinator.commitAll(this.snapshots);
      return "done";
    }
    if (!stopping.aborted) {
      const listed = [...unfinished].slice(0, MOST_TASKS_LISTED).join(", ");
      throw new Error(`${unfinished.size} of ${plan.tasks.length} tasks have no result, among them: ${listed}.`);
    }
    await coordinator.saveProgress(this.snapshots);
    return "stopped";
  }

  private async accept(task: number, { events, printed, snapshot }: Success): Promise<void> {
    const { attempt } = this;
    const { id, counts } = attempt.builder.checkpoint;
    // Each task counted only its own bad rows, so the job's limit is checked here.
    const badRows = badRowPolicy(attempt.tools.env, counts.rejected);
    for (const event of events) if (event.type === "rejected") admitBadRow(badRows, event.message);

    for (const event of events) attempt.handle(event.type === "rejected" ? { ...event, checkpoint: id + 1 } : event);
    for (const [targetId, text] of printed) await attempt.print(targetId, text);
    await attempt.coordinator.saveProgress(this.snapshots.with(task, snapshot));
    this.snapshots[task] = { ...snapshot, tally: [] };
    this.unfinished.delete(task);
  }
}

function notStarted({ sourceIndex, splits, writers }: Task): TaskSnapshot {
  const writerStates = writers.flatMap(({ target, restoredStates }) =>
    restoredStates.flat().map((state) => ({ targetId: target.id, state })),
  );
  return { sourceIndex, splits, writerStates, tally: [], changedTables: [], hasMoved: false };
}
