import type { Logger } from "@outfall/connector-api";
import type { BytePath } from "@outfall/connector-api/bytes";
import type { Task } from "../plan/plan.ts";
import type { SinkReceiver } from "./sink-receiver.ts";

/** Why a task's rows must become JavaScript values on their way to the sinks. Undefined if they can stay bytes. */
export function obstacleToBytes(task: Task, sinks: Iterable<SinkReceiver>, hasReadLimit: boolean): string | undefined {
  if (hasReadLimit) return "the job has a read_limit";
  for (const { steps, table } of task.routes) {
    if (steps.some(({ type }) => type === "transform")) return "the job has a transform";
    const required = table.columns.find(({ nullable }) => nullable === false);
    if (required) return `the column "${required.name}" has nullable = false`;
  }
  return [...sinks].map((sink) => sink.obstacleToBytes()).find(Boolean);
}

/** Tells `--verbose` whether a task's rows take the fast path, and why not. Says each thing once. */
export class BytePathLog implements BytePath {
  private readonly said = new Set<string>();

  constructor(private readonly logger: Logger) {}

  decline(reason: string): void {
    this.say(`Rows take the general path, because ${reason}.`);
  }

  noteBatch(hasBytes: boolean): void {
    if (hasBytes) this.say("Rows take the fast path.");
    else if (this.said.size === 0) this.decline("the source does not deliver this input as bytes");
  }

  private say(message: string): void {
    if (!this.said.has(message)) this.logger.debug(message);
    this.said.add(message);
  }
}
