export { checkJob, inspectJob } from "./check-job.ts";
export { type Block, type JobDefinition, type RowsSource, use } from "./define/definition.ts";
export type {
  CheckJobOptions,
  CheckOptions,
  EngineChoice,
  InspectOptions,
  RunOptions,
  VerifyOptions,
} from "./options.ts";
export type { JobInput } from "./parse/job-file.ts";
export { formatProblem, InvalidJobError, type Location, type Problem } from "./problem.ts";
export {
  type Counts,
  type Finding,
  JobFailedError,
  type JobReport,
  type NodeReport,
  type Progress,
  type VerifyCounts,
  type VerifyReport,
} from "./report.ts";
export { runJob } from "./run-job.ts";
export { ResumeError } from "./state/resume.ts";
export { verifyJob } from "./verify-job.ts";
