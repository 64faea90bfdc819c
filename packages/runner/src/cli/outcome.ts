import { escapeControls, messageOf } from "@outfall/connector-api";
import {
  formatProblem,
  InvalidJobError,
  JobFailedError,
  type JobReport,
  type Problem,
  ResumeError,
  type VerifyReport,
} from "../index.ts";
import { summarizeVerification, VERIFY_SCOPE } from "./findings.ts";
import { formatCount, formatDuration } from "./units.ts";

export const EXIT = { done: 0, failed: 1, invalid: 2, rejected: 3 } as const;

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

export function printVerification(report: VerifyReport, { json }: OutputFlags, warnings: readonly Problem[]): void {
  if (json) printJson({ ...report, note: VERIFY_SCOPE, problems: warnings });
  else printLine(summarizeVerification(report));
}

function summarize(report: JobReport): string {
  const { status, runId, durationMs, read, written, filtered, rejected, unconfirmed, deadLetterPath } = report;
  const counts = [`${formatCount(read)} rows read`, `${formatCount(written)} written`];
  if (filtered > 0) counts.push(`${formatCount(filtered)} filtered`);
  if (rejected > 0) counts.push(`${formatCount(rejected)} rejected`);
  if (unconfirmed > 0) counts.push(`${formatCount(unconfirmed)} unconfirmed (these may or may not be in the target)`);
  if (status === "already-done") {
    return `Nothing to do: run ${runId} has finished, with ${counts.join(", ")}. Leave out --resume to run it again.`;
  }
  const outcome = status === "done" ? "Done in" : status === "stopped" ? "Stopped after" : "Failed after";
  const lines = [`${outcome} ${formatDuration(durationMs)}: ${counts.join(", ")}.`];
  if (deadLetterPath !== undefined) lines.push(`The rejected rows are in ${escapeControls(deadLetterPath)}.`);
  // The command itself is not shown, since its variables may hold a password.
  if (report.resumable) lines.push(`To go on, run the same command with --resume ${runId}`);
  return lines.join("\n");
}

/** A run that did nothing is no news, whatever it once rejected: a supervisor must be able to come to rest. */
export function exitCodeOf({ status, rejected }: JobReport): number {
  return rejected > 0 && status !== "already-done" ? EXIT.rejected : EXIT.done;
}

/** Says what went wrong, and returns the exit code for it. */
export function printFailure(error: unknown, flags: OutputFlags, warnings: readonly Problem[] = []): number {
  if (error instanceof InvalidJobError) {
    const errors = error.problems.filter((problem) => problem.severity === "error").length;
    if (flags.json) printJson({ status: "invalid", problems: error.problems });
    else printLine(`${error.message}\nThe job is invalid: ${errors} ${errors === 1 ? "error" : "errors"}.`);
    return EXIT.invalid;
  }
  const isUsage = error instanceof UsageError || error instanceof ResumeError;
  if (flags.verbose && error instanceof Error) {
    printLine((error.stack ?? "").split("\n").map(escapeControls).join("\n"));
  }
  if (!flags.json) printLine(`error: ${escapeControls(messageOf(error))}`);
  if (error instanceof JobFailedError) printReport(error.report, flags, warnings);
  else if (flags.json)
    printJson({ status: isUsage ? "invalid" : "failed", error: messageOf(error), problems: warnings });
  return isUsage ? EXIT.invalid : EXIT.failed;
}
