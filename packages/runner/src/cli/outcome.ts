import { escapeControls, messageOf } from "@outfall/connector-api";
import { formatProblem, InvalidJobError, JobFailedError, type JobReport, type Problem } from "../index.ts";
import { formatCount, formatDuration } from "./units.ts";

export const EXIT = { done: 0, failed: 1, invalid: 2 } as const;

export interface OutputFlags {
  readonly json?: boolean;
  readonly verbose?: boolean;
}

export class UsageError extends Error {
  override readonly name = "UsageError";
}

function printLine(line: string): void {
  process.stderr.write(`${line}\n`);
}

function printJson(value: object): void {
  printLine(escapeControls(JSON.stringify(value)));
}

export function printWarning(warning: Problem): void {
  printLine(formatProblem(warning));
}

export function printValid(warnings: readonly Problem[], { json }: OutputFlags): void {
  if (json) printJson({ status: "valid", problems: warnings });
  else printLine("The job is valid.");
}

export function printReport(report: JobReport, { json }: OutputFlags, warnings: readonly Problem[] = []): void {
  if (json) printJson({ ...report, problems: warnings });
  else if (report.status !== "output-closed") printLine(summarize(report));
}

function summarize({ status, durationMs, read, written, filtered, unconfirmed }: JobReport): string {
  const counts = [`${formatCount(read)} rows read`, `${formatCount(written)} written`];
  if (filtered > 0) counts.push(`${formatCount(filtered)} filtered`);
  if (unconfirmed > 0) counts.push(`${formatCount(unconfirmed)} unconfirmed (these may or may not be in the target)`);
  return `${status === "done" ? "Done in" : "Failed after"} ${formatDuration(durationMs)}: ${counts.join(", ")}.`;
}

/** Says what went wrong, and returns the exit code for it. */
export function printFailure(error: unknown, flags: OutputFlags, warnings: readonly Problem[] = []): number {
  if (error instanceof InvalidJobError) {
    const errors = error.problems.filter((problem) => problem.severity === "error").length;
    if (flags.json) printJson({ status: "invalid", problems: error.problems });
    else printLine(`${error.message}\nThe job is invalid: ${errors} ${errors === 1 ? "error" : "errors"}.`);
    return EXIT.invalid;
  }
  const isUsage = error instanceof UsageError;
  if (flags.verbose && error instanceof Error) {
    printLine((error.stack ?? "").split("\n").map(escapeControls).join("\n"));
  }
  if (!flags.json) printLine(`error: ${escapeControls(messageOf(error))}`);
  if (error instanceof JobFailedError) printReport(error.report, flags, warnings);
  else if (flags.json)
    printJson({ status: isUsage ? "invalid" : "failed", error: messageOf(error), problems: warnings });
  return isUsage ? EXIT.invalid : EXIT.failed;
}
