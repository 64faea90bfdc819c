import type { JobInput } from "../config/job-file.ts";
import type { JobDefinition } from "../config/program/definition.ts";
import type { Schema } from "../config/program/row-type.ts";
import type { VerifyReport } from "../model/report.ts";
import { LoadedJob } from "./loaded-job.ts";
import type { VerifyOptions } from "./options.ts";
import { runReadOnly } from "./read-only-run.ts";

/**
 * Runs a job's sources and transforms, and compares the rows with the target of each sink that has a verifier.
 * Throws `InvalidJobError`, or `JobFailedError` if it could not check every row.
 */
export async function verifyJob<const Source extends Schema = Schema>(
  input: JobInput | JobDefinition<Source>,
  options: VerifyOptions = {},
): Promise<VerifyReport> {
  return verifyLoadedJob(new LoadedJob(input as JobInput | JobDefinition, options, "verify"), options);
}

export async function verifyLoadedJob(job: LoadedJob, options: VerifyOptions): Promise<VerifyReport> {
  const { repair = false, onFinding, onProgress } = options;
  const differences = { missing: 0, differing: 0 };
  const {
    read,
    filtered,
    rejected,
    written: repaired,
  } = await runReadOnly(job, {
    mode: { verifying: { repair } },
    onProgress,
    onEvent(event) {
      if (event.type === "rejected") return onFinding?.({ kind: "rejected", message: event.message });
      if (event.type !== "differs") return undefined;
      differences[event.difference.kind === "missing" ? "missing" : "differing"]++;
      return onFinding?.(event.difference);
    },
  });
  const found = differences.missing + differences.differing + rejected;
  const status = found === 0 ? "equal" : found === repaired ? "repaired" : "different";
  return job.report(status, { read, filtered, rejected, ...differences, repaired });
}
