import type { Invocation } from "../invocation.ts";
import { PROTOCOL_VERSION, type TaskPlan } from "./protocol.ts";
import type { Assignment } from "./remote-execution.ts";

export function taskPlanOf({ jobName, outline, tools }: Invocation, assignment: Assignment): TaskPlan {
  return {
    version: PROTOCOL_VERSION,
    jobName,
    workingDirectory: process.cwd(),
    env: outline.env,
    secrets: tools.redactor.known,
    ...assignment,
  };
}
