import type { JobDefinition } from "./define/definition.ts";
import { Verification } from "./execute/verification.ts";
import { Invocation } from "./invocation.ts";
import type { VerifyOptions } from "./options.ts";
import type { JobInput } from "./parse/job-file.ts";
import type { VerifyReport } from "./report.ts";
import { newRunId } from "./state/run-store.ts";

/**
 * Runs a job's sources and transforms, and has each sink that can do so compare the rows with its target.
 * Throws `InvalidJobError`, or `JobFailedError` when not every row could be looked at.
 */
export async function verifyJob(input: JobInput | JobDefinition, options: VerifyOptions = {}): Promise<VerifyReport> {
  const invocation = new Invocation(input, options, "verify");
  try {
    const { repair = false, onFinding, onProgress } = options;
    const tools = { ...invocation.tools, env: invocation.outline.env, runId: newRunId() };
    const verification = new Verification(await invocation.plan(), { ...tools, repair, onFinding, onProgress });
    const { counts } = verification;
    await verification.run().catch((error: unknown) => {
      const { read, filtered, rejected, repaired } = counts;
      throw invocation.failure(error, {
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
    return { status, jobName: invocation.jobName, ...counts, durationMs: invocation.elapsedMs };
  } finally {
    await invocation.closeKept();
  }
}
