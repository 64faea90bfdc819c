import type { JobDefinition } from "./define/definition.ts";
import { Invocation } from "./invocation.ts";
import { announce, loadJob } from "./load-job.ts";
import type { CheckJobOptions, InspectOptions } from "./options.ts";
import type { JobInput } from "./parse/job-file.ts";
import { checkOptions } from "./plan/planner.ts";
import { wire } from "./plan/wiring.ts";
import { type Problem, Problems } from "./problem.ts";
import { toJsonForm } from "./resolve/json-form.ts";

/** The resolved job in SeaTunnel's JSON form, with secrets masked. Loads no connector. Throws `InvalidJobError`. */
export function inspectJob(input: JobInput, options: InspectOptions = {}): string {
  const problems = new Problems(options.strict);
  const job = loadJob(input, options, problems);
  announce(problems.conclude(), options);
  return toJsonForm(job);
}

/**
 * Validates options, wiring and target schemas, and writes nothing. Returns the warnings.
 * Throws `InvalidJobError`, or `JobFailedError` when a source or target cannot be reached.
 */
export async function checkJob(input: JobInput | JobDefinition, options: CheckJobOptions = {}): Promise<Problem[]> {
  const invocation = new Invocation(input, options);
  const { outline, tools } = invocation;
  if (options.offline) {
    wire(outline.stages, tools.problems);
    await checkOptions(outline, tools);
    announce(tools.problems.conclude(), options);
  } else {
    await invocation.plan().finally(() => invocation.closeKept());
  }
  return tools.problems.conclude();
}
