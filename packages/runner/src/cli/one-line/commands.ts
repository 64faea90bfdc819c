import type { EndpointRequest } from "@outfall/connector-api";
import { type JobFlags, runAction, verify, verifyAction, withJob } from "../job-commands.ts";
import { printFailure, UsageError } from "../outcome.ts";
import { buildJob, type ShapeFlags, toJobFile, toRunnableJob } from "./command-job.ts";

type CommandName = Exclude<EndpointRequest["command"], "migrate">;

export interface OneLineFlags extends JobFlags, ShapeFlags {
  readonly printJob?: boolean;
}

const ONE_LINE_FLAGS = ["from", "to", "rename", "columns", "sql", "limit", "parallelism", "printJob"] as const;
const WRITTEN_AS: Partial<Record<CommandName, string>> = { delete: "deleted", count: "counted" };
const RUN_ID = /^\d{8}-\d{9}-[0-9a-f]+$/;

/** Runs `copy`, `count`, `verify` or `delete` as an ordinary job. */
export function runOneLine(command: CommandName, given: readonly string[], givenFlags: OneLineFlags): Promise<void> {
  // In `copy --resume a.csv b.csv`, the parser takes the source as the flag's run id.
  const { resume } = givenFlags;
  const isSource = typeof resume === "string" && !RUN_ID.test(resume) && given.length < (command === "count" ? 1 : 2);
  const locations = isSource ? [resume, ...given] : given;
  const writtenAs = WRITTEN_AS[command];
  const flags = { ...givenFlags, resume: isSource || resume, isOneLine: true, writtenAs };

  return withJob(flags, async (context) => {
    const [sources, target] = command === "count" ? [locations] : [locations.slice(0, -1), locations.at(-1)];
    if (sources.length === 0) {
      const example = `${command === "count" ? "" : "orders.csv "}cassandra://db/shop/orders`;
      throw new UsageError(
        `Name the source${command === "count" ? "" : " and the target"}, as in "outfall ${command} ${example}".`,
      );
    }
    if (target === "-" && flags.resume)
      throw new UsageError("Output that was printed cannot be resumed. Write to a file instead.");
    const job = await buildJob(command, sources, target, flags);
    if (flags.printJob) return printJob(toJobFile(job), command, flags);

    const input = await toRunnableJob(job);
    const named = { ...context, input, flags: { ...flags, name: flags.name ?? job.name } };
    if (command === "verify") return verifyAction(named);
    const keptState = command === "count" ? "unfinished" : target === "-" ? "none" : undefined;
    return runAction(named, { keptState, isQuiet: command === "count" });
  });
}

/** A job file cannot say that it only compares or only tries, so "outfall run" would write its rows. */
function printJob(text: string, command: CommandName, { repair, dryRun }: OneLineFlags): void {
  const instead = command === "verify" ? `verify${repair ? " --repair" : ""}` : dryRun && "run --dry-run";
  const note = instead
    ? `# Use this job with "outfall ${instead} FILE". "outfall run FILE" would write the rows.\n`
    : "";
  process.stdout.write(note + text);
  if (!process.stdout.isTTY) process.stderr.write(note.slice("# ".length));
}

/** `outfall verify` takes a job file, or a source and a target. Each form refuses the flags of the other. */
export async function verifyEither(args: readonly string[], flags: OneLineFlags): Promise<void> {
  const [job] = args.length === 1 ? args : [];
  const foreign = job === undefined ? (["variable"] as const) : ONE_LINE_FLAGS;
  const wrong = foreign.find((flag) => flags[flag] !== undefined);
  if (!wrong) return job === undefined ? runOneLine("verify", args, flags) : verify(job, flags);
  const needs = job === undefined ? "a job file" : "a source and a target, not a job file";
  process.exitCode = printFailure(new UsageError(`--${wrong.replace("J", "-j")} needs ${needs}.`), flags);
}
