export { checkJob, inspectJob, runJob } from "./library.ts";
export type { CheckOptions, InspectOptions, RunOptions } from "./options.ts";
export type { JobInput } from "./parse/job-file.ts";
export { formatProblem, InvalidJobError, type Location, type Problem } from "./problem.ts";
export { type Counts, JobFailedError, type JobReport, type Progress } from "./report.ts";
export { ResumeError } from "./state/resume.ts";
