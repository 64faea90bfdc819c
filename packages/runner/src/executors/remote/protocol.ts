import type { Logger } from "@outfall/connector-api";
import { isRecord } from "@outfall/connector-api/values";
import type { Env } from "../../config/env.ts";
import type { Plan } from "../../plan/plan.ts";
import type { TaskEvent, TaskSnapshot } from "../../task/host.ts";

// These types are a stored format. A change needs a new version, and a fixture in the tests.
export const PROTOCOL_VERSION = 1;

/** Everything that a remote process needs to run a task. It contains the job's secrets. */
export interface TaskPlan {
  readonly version: number;
  readonly runId: string;
  readonly jobName: string;
  /** Where relative paths start. */
  readonly workingDirectory: string;
  /** The checkpoint that every task prepares. */
  readonly checkpointId: number;
  readonly rejectedBefore: number;
  readonly env: Env;
  readonly plan: Plan;
  readonly secrets: readonly string[];
}

/** The result of one attempt at one task. It has no effect until `RemoteExecutor` accepts it. */
export type TaskResult = Pick<TaskPlan, "version" | "runId" | "checkpointId"> & {
  readonly task: number;
  /** The machine that it ran on. */
  readonly host: string;
  readonly log: readonly (readonly [level: keyof Logger, message: string])[];
} & (Success | Failure);

export interface Success {
  readonly status: "done";
  /** With the counts, the bad rows and the prepared commits. */
  readonly events: readonly TaskEvent[];
  readonly printed: readonly (readonly [targetId: string, text: string])[];
  readonly snapshot: TaskSnapshot;
}

export interface Failure {
  readonly status: "failed";
  readonly error: string;
  /** Whether another attempt may succeed. */
  readonly transient: boolean;
}

export function parsePlan(text: string, name: string): TaskPlan {
  return parseVersioned(text, name, "plan") as unknown as TaskPlan;
}

/** The result is the last line of the output, because a script may have printed other lines. */
export function parseResult(output: string, name: string): TaskResult {
  const line = output.trimEnd().split("\n").at(-1) as string;
  return parseVersioned(line, name, "status") as unknown as TaskResult;
}

function parseVersioned(text: string, name: string, ownKey: string): Record<string, unknown> {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    // The parser's message would quote the text.
    throw new Error(`${name} is cut short or not JSON.`);
  }
  if (!isRecord(json) || typeof json.version !== "number") throw new Error(`${name} has no format version.`);
  if (json.version !== PROTOCOL_VERSION) {
    throw new Error(`${name} has format version ${json.version}. Use the runner in the folder of its plan.`);
  }
  if (!(ownKey in json)) throw new Error(`${name} is another kind of file.`);
  return json;
}
