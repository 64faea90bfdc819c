export { type CheckOptions, checkJob, type InspectOptions, inspectJob, type RunOptions, runJob } from "./library.ts";
export type { JobInput } from "./parse/job-file.ts";
export { formatProblem, InvalidJobError, type Location, type Problem } from "./problem.ts";
export { type Counts, JobFailedError, type JobReport, type Progress } from "./report.ts";
