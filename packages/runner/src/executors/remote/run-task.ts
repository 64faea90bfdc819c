import { hostname } from "node:os";
import { ConnectorError, isTransient, type Logger, messageOf } from "@outfall/connector-api";
import type { ReadLimit } from "../../config/env.ts";
import { sharedController } from "../../model/abortable.ts";
import { Tally } from "../../model/counters.ts";
import { loggerFor } from "../../model/logging.ts";
import { reportClosingErrors } from "../../model/resources.ts";
import type { Redactor } from "../../model/secrets.ts";
import type { Task } from "../../plan/plan.ts";
import { createTaskHost, type TaskEvent, taskSettings } from "../../task/host.ts";
import { badRowPolicy } from "../../task/rows/bad-row-policy.ts";
import { TaskRunner } from "../../task/task-runner.ts";
import type { Bundle } from "./bundle.ts";
import type { Failure, Success, TaskPlan, TaskResult } from "./protocol.ts";

/** Limits a result's size, because both this process and the engine hold it in memory. */
const MOST_PRINTED = 16 * 1024 * 1024;
const MOST_LOG_LINES = 100;

/**
 * Runs one task of a bundle to its end, and prepares its commit. It publishes nothing: all output goes into the result.
 * `machineLog` also gets each log message at once.
 */
export async function runBundledTask(bundle: Bundle, index: number, machineLog: Logger): Promise<TaskResult> {
  const { work, registry, redactor } = bundle;
  const { version, runId, checkpointId, env } = work;
  const failure = sharedController();
  const output = new TaskOutput(redactor, machineLog);
  const badRows = badRowPolicy(env, work.rejectedBefore);
  const host = createTaskHost({
    settings: taskSettings(env, { runId, firstCheckpointId: checkpointId, badRows, readLimit: shareOfLimit(work) }),
    registry,
    logger: loggerFor((level, message) => output.addLogLine(level, message)),
    signal: failure.signal,
    emit: (event) => output.addEvent(event),
    print: async (targetId, text) => output.print(targetId, text),
  });

  const task = new TaskRunner(work.plan.tasks[index] as Task, host);
  const snapshot = await task
    .read()
    .then(() => task.snapshot(checkpointId))
    .catch((error: unknown) => failure.abort(error));
  reportClosingErrors(await task.close(), failure, host);

  const { aborted, reason } = failure.signal;
  const outcome: Success | Failure =
    aborted || !snapshot
      ? { status: "failed", error: redactor.redact(messageOf(reason)), transient: isTransient(reason) }
      : { status: "done", events: output.takeEvents(), printed: output.printed, snapshot };
  return { version, runId, checkpointId, task: index, host: hostname(), ...outcome, log: output.log };
}

/** Collects what a task emits, prints and logs, with secrets masked. */
class TaskOutput {
  readonly printed: [targetId: string, text: string][] = [];
  readonly log: [level: keyof Logger, message: string][] = [];
  private readonly events: TaskEvent[] = [];
  private readonly tally = new Tally();
  private printedLength = 0;

  constructor(
    private readonly redactor: Redactor,
    private readonly machineLog: Logger,
  ) {}

  addEvent(event: TaskEvent): void {
    if (event.type === "count") this.tally.add(event);
    else if (event.type === "rejected") {
      const letter = { ...event.letter, cause: this.redactor.redact(event.letter.cause) };
      this.events.push({ ...event, letter, message: this.redactor.redact(event.message) });
    } else if (event.type !== "paced") this.events.push(event);
  }

  takeEvents(): TaskEvent[] {
    return [...this.tally.take().map((count): TaskEvent => ({ type: "count", ...count })), ...this.events];
  }

  print(targetId: string, text: string | Uint8Array): void {
    if (typeof text !== "string") throw new ConnectorError("A task cannot print a file. Write to a folder instead.");
    this.printedLength += text.length;
    if (this.printedLength > MOST_PRINTED) {
      throw new ConnectorError(`A task may print ${MOST_PRINTED} characters. Write files, or raise "parallelism".`);
    }
    if (text !== "") this.printed.push([targetId, text]);
  }

  addLogLine(level: keyof Logger, message: string): void {
    const masked = this.redactor.redact(message);
    this.machineLog[level](masked);
    if (level !== "debug" && this.log.length < MOST_LOG_LINES) this.log.push([level, masked]);
  }
}

/** Divides the read limit among the tasks of a round, because they may all run at once and cannot coordinate. */
function shareOfLimit({ env: { readLimit, tasksAtOnce }, plan }: TaskPlan): ReadLimit | undefined {
  const share = (limit?: number): number | undefined => limit && limit / Math.min(tasksAtOnce, plan.tasks.length);
  return (
    readLimit && { rowsPerSecond: share(readLimit.rowsPerSecond), bytesPerSecond: share(readLimit.bytesPerSecond) }
  );
}
