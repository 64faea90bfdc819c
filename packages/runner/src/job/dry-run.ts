import type { DryRunReport } from "../model/report.ts";
import type { LoadedJob } from "./loaded-job.ts";
import type { RunOptions } from "./options.ts";
import { runReadOnly } from "./read-only-run.ts";

const ROWS_SHOWN = 5;

export interface DryRunOptions extends Pick<RunOptions, "onProgress"> {
  /** Gets the first few rows as they would be stored, and the message about each bad row. */
  onLine(kind: "row" | "rejected", text: string): Promise<void>;
}

/** Reads and converts every row of a job, and writes none. */
export async function dryRun(job: LoadedJob, { onLine, onProgress }: DryRunOptions): Promise<DryRunReport> {
  let shown = 0;
  try {
    const plan = await job.plan();
    job.mentionSchema(plan);
    const { read, filtered, rejected, truncated } = await runReadOnly(job, plan, {
      mode: { previewing: { rows: ROWS_SHOWN } },
      onProgress,
      async onEvent(event) {
        if (event.type === "rejected") await onLine("rejected", event.message);
        for (const line of event.type === "previewed" ? event.lines : [])
          if (shown++ < ROWS_SHOWN) await onLine("row", line);
      },
    });
    return job.report("dry-run", { read, filtered, rejected, truncated });
  } finally {
    await job.closeConnections();
  }
}
