import { flushStandardStreams } from "../model/output.ts";
import { EXIT, printFailure } from "./outcome.ts";
import { createProgram } from "./program.ts";

// A reader that has seen enough closes the pipe. A job learns that from its failed write; the rest have nothing to add.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") process.exitCode = EXIT.failed;
  });
}

// A connector can throw from a timer or socket, where no caller can catch it.
process.on("uncaughtException", (error) => {
  const has = (flag: RegExp): boolean => flag.test(process.argv.join(" "));
  const logFormat = has(/ --log-format[ =]json\b/) ? "json" : "text";
  printFailure(error, { verbose: has(/ --verbose\b/), json: has(/ --json\b/), logFormat });
  process.exit(EXIT.failed);
});

let finished = false;
// A connector's promise that can never settle lets Node run out of work, which must not look like success.
process.once("beforeExit", () => {
  if (!finished) throw new Error("A connector stopped responding, and the job did not finish.");
});

await createProgram(process.argv.slice(2)).parseAsync();
finished = true;

// A timer or socket that a connector left open must not keep the process alive once all output is out.
await flushStandardStreams();
process.exit();
