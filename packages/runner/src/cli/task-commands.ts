import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { escapeControls, type Logger } from "@outfall/connector-api";
import { type Bundle, openBundle } from "../executors/remote/bundle.ts";
import { runBundledTask } from "../executors/remote/run-task.ts";
import { abortTasks, commitTasks, planTasks } from "../job/task-steps.ts";
import { lineLogger } from "../model/logging.ts";
import { type JobFlags, jobCommand } from "./job-commands.ts";
import { EXIT, exitCodeOf, type OutputFlags, printFailure, printReport, UsageError } from "./outcome.ts";

/** EX_TEMPFAIL in sysexits.h. */
const EXIT_TRY_AGAIN = 75;

export function plan(job: string, folder: string, jobFlags: JobFlags): Promise<void> {
  return jobCommand(async ({ input, options, flags }) => {
    if (existsSync(folder)) throw new UsageError(`"${folder}" exists. Each plan needs a new folder.`);
    const planned = await planTasks(input, folder, { ...options, logger: loggerFor(flags) });
    process.stdout.write(`${JSON.stringify(planned)}\n`);
  })(job, jobFlags);
}

export function run(
  folder: string,
  number: string,
  flags: OutputFlags & { untilStdinCloses?: boolean },
): Promise<void> {
  // If the engine's worker dies, this attempt must stop writing before the next attempt starts.
  if (flags.untilStdinCloses) process.stdin.on("end", () => process.exit(EXIT_TRY_AGAIN)).resume();
  return inBundle(folder, flags, async (bundle) => {
    const { length } = bundle.work.plan.tasks;
    if (!/^\d+$/.test(number) || Number(number) >= length) throw new UsageError(`Give a task from 0 to ${length - 1}.`);
    const logger = loggerFor(flags);
    const result = await runBundledTask(bundle, Number(number), logger);
    process.stdout.write(`\n${escapeControls(JSON.stringify(result))}\n`);
    if (result.status === "done") return;
    logger.warn(result.error);
    process.exitCode = result.transient ? EXIT_TRY_AGAIN : EXIT.failed;
  });
}

export function commit(folder: string, results: readonly string[], flags: OutputFlags): Promise<void> {
  const files = results.map((path) => resolve(path));
  return inBundle(folder, flags, async (bundle) => {
    const report = await commitTasks(bundle, files, loggerFor(flags));
    printReport(report, flags, []);
    process.exitCode ||= exitCodeOf(report);
  });
}

export function abort(folder: string, results: readonly string[], flags: OutputFlags): Promise<void> {
  const files = results.map((path) => resolve(path));
  return inBundle(folder, flags, (bundle) => abortTasks(bundle, files, loggerFor(flags)));
}

async function inBundle(folder: string, flags: OutputFlags, action: (bundle: Bundle) => Promise<void>): Promise<void> {
  try {
    const bundle = await openBundle(folder);
    // A job that names no file needs no shared disk.
    if (existsSync(bundle.work.workingDirectory)) process.chdir(bundle.work.workingDirectory);
    await action(bundle);
  } catch (error) {
    process.exitCode = printFailure(error, flags);
  }
}

function loggerFor(flags: OutputFlags): Logger {
  return lineLogger((line) => process.stderr.write(line), flags);
}
