import type { InspectOptions } from "./options.ts";
import { type JobInput, parseJob } from "./parse/job-file.ts";
import { formatProblem, type Problem, type Problems } from "./problem.ts";
import { type Job, resolveJob } from "./resolve/job.ts";
import { Variables } from "./resolve/variables.ts";

export function loadJob(input: JobInput, options: InspectOptions, problems: Problems): Job {
  const variables = new Variables(options.variables ?? {}, options.environment ?? process.env);
  return resolveJob(parseJob(input, problems), variables, problems);
}

export function announce(warnings: readonly Problem[], { onWarning }: InspectOptions): void {
  for (const warning of warnings) {
    if (onWarning) onWarning(warning);
    else process.stderr.write(`${formatProblem(warning)}\n`);
  }
}
