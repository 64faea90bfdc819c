import { type CheckOptions, checkJob, inspectJob, type JobInput, type Problem, runJob } from "../index.ts";
import { MAX_JOB_BYTES } from "../limits.ts";
import { lineLogger } from "../logging.ts";
import { type OutputFlags, printFailure, printReport, printValid, printWarning, UsageError } from "./outcome.ts";
import { openDisplay } from "./progress.ts";

export interface JobFlags extends OutputFlags {
  readonly variable?: readonly string[];
  readonly strict?: boolean;
}

interface Invocation {
  readonly input: JobInput;
  readonly options: CheckOptions;
  readonly flags: JobFlags;
  /** Those seen so far. */
  readonly warnings: readonly Problem[];
}

export const run = jobCommand(async ({ input, options, flags, warnings }) => {
  const display = await openDisplay();
  const report = await runJob(input, {
    ...options,
    signal: stopSignal(),
    stdout: display.stdout,
    logger: lineLogger(display.log, flags.verbose),
    onProgress: display.update,
  }).finally(display.stop);
  printReport(report, flags, warnings);
});

export const check = jobCommand(async ({ input, options, flags }) => {
  const logger = lineLogger((line) => process.stderr.write(line), flags.verbose);
  printValid(await checkJob(input, { ...options, logger }), flags);
});

export const inspect = jobCommand(async ({ input, options }) => {
  process.stdout.write(`${inspectJob(input, options)}\n`);
});

function jobCommand(
  action: (invocation: Invocation) => Promise<void>,
): (job: string, flags: JobFlags) => Promise<void> {
  return async (job, flags) => {
    const warnings: Problem[] = [];
    const onWarning = (warning: Problem): void => {
      warnings.push(warning);
      if (!flags.json) printWarning(warning);
    };
    try {
      const options = { variables: parseVariables(flags.variable ?? []), strict: flags.strict, onWarning };
      await action({ input: job === "-" ? await readStandardInput() : job, options, flags, warnings });
    } catch (error) {
      process.exitCode = printFailure(error, flags, warnings);
    }
  };
}

function parseVariables(assignments: readonly string[]): Record<string, string> {
  const pairs = assignments.map((assignment, index) => {
    const [name, value] = assignment.split(/=(.*)/s);
    // The argument is not shown, since it may be a password that lost its name.
    if (!name || value === undefined) throw new UsageError(`Variable ${index + 1} must be written as -i name=value.`);
    return [name, value] as const;
  });
  return Object.fromEntries(pairs);
}

async function readStandardInput(): Promise<JobInput> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    length += chunk.length;
    // Enough for the parser to refuse it.
    if (length > MAX_JOB_BYTES) break;
  }
  return { text: Buffer.concat(chunks), name: "<stdin>" };
}

/** The first signal stops the job in order. A second one meets no listener and ends the process at once. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, () => controller.abort(new Error(`The job was stopped by ${name}.`)));
  }
  return controller.signal;
}
