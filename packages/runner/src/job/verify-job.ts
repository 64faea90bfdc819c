import { newRunId } from "../checkpoint/store/state-folder.ts";
import type { JobInput } from "../config/job-file.ts";
import type { JobDefinition } from "../config/program/definition.ts";
import type { Schema } from "../config/program/row-type.ts";
import type { VerifyReport } from "../model/report.ts";
import { LoadedJob } from "./loaded-job.ts";
import type { VerifyOptions } from "./options.ts";
import { Verification } from "./verification.ts";

/**
 * Runs a job's sources and transforms, and compares the rows with the target of each sink that has a verifier.
 * Throws `InvalidJobError`, or `JobFailedError` if it could not check every row.
 */
export async function verifyJob<const Source extends Schema = Schema>(
  input: JobInput | JobDefinition<Source>,
  options: VerifyOptions = {},
): Promise<VerifyReport> {
  const job = new LoadedJob(input as JobInput | JobDefinition, options, "verify");
  try {
    const { repair = false, onFinding, onProgress } = options;
    const tools = { ...job.tools, env: job.outline.env, runId: newRunId() };
    const verification = new Verification(await job.plan(), { ...tools, repair, onFinding, onProgress });
    const { counts } = verification;
    await verification.run().catch((error: unknown) => {
      const { read, filtered, rejected, repaired } = counts;
      throw job.failure(error, {
        read,
        filtered,
        rejected,
        written: repaired,
        unconfirmed: 0,
        resumable: false,
      });
    });
    const found = counts.missing + counts.differing + counts.rejected;
    const status = found === 0 ? "equal" : found === counts.repaired ? "repaired" : "different";
    return { status, jobName: job.jobName, ...counts, durationMs: job.elapsedMs };
  } finally {
    await job.closeConnections();
  }
}
