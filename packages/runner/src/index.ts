export { ResumeError } from "./checkpoint/store/resume.ts";
export type { JobInput } from "./config/job-file.ts";
export { type Block, type JobDefinition, type RowsSource, use } from "./config/program/definition.ts";
export type { FunctionTransform, RowFunction } from "./config/program/function-transform.ts";
export type { RowOf, Schema } from "./config/program/row-type.ts";
export { checkJob, inspectJob } from "./job/check-job.ts";
export type {
  CheckJobOptions,
  CheckOptions,
  EngineChoice,
  InspectOptions,
  RunOptions,
  VerifyOptions,
} from "./job/options.ts";
export { readRows } from "./job/read-rows.ts";
export { runJob } from "./job/run-job.ts";
export { verifyJob } from "./job/verify-job.ts";
export { formatProblem, InvalidJobError, type Location, type Problem } from "./model/problem.ts";
export {
  type CatchUp,
  type Counts,
  type Finding,
  JobFailedError,
  type JobReport,
  type NodeReport,
  type Progress,
  type TableComparison,
  type VerifyCounts,
  type VerifyReport,
} from "./model/report.ts";
