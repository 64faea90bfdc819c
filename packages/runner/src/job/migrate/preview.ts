import type { Job } from "../../config/job.ts";
import type { MigrationPreview } from "../../model/report.ts";
import { instantiate } from "../../plan/instantiate.ts";
import type { Task } from "../../plan/plan.ts";
import { PluginCalls } from "../../plan/plugin-calls.ts";
import { plannedStatements } from "../../plan/schema-statements.ts";
import { LoadedJob } from "../loaded-job.ts";
import type { RunOptions } from "../options.ts";

/** Checks a migration, and says what it would create and how much there is to copy. It changes nothing. */
export async function previewMigration(input: Job, options: RunOptions): Promise<MigrationPreview> {
  const job = new LoadedJob(input, options, "migrate");
  try {
    const { tasks, targets } = await job.plan();
    const { source } = tasks[0] as Task;
    const { plugin, options: own } = await instantiate(source, job.tools.registry);
    const calls = new PluginCalls(job.tools);
    const tables = (await calls.call(source, (context) => plugin.estimate?.(own, context))) ?? [];
    job.tools.problems.conclude();
    if (calls.failures[0]) throw job.failure(calls.failures[0].error);
    return job.report("dry-run", { statements: plannedStatements(targets), tables });
  } finally {
    await job.closeConnections();
  }
}
