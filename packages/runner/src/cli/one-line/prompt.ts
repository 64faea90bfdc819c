import { once } from "node:events";
import { openSync } from "node:fs";
import { createInterface } from "node:readline";
import { ReadStream } from "node:tty";
import { escapeControls } from "@outfall/connector-api";
import { UsageError } from "../outcome.ts";

/** Asks on the terminal, without showing what is typed. Throws `UsageError` if there is no terminal or no answer. */
export async function askForSecret(what: string, variable: string): Promise<string> {
  const missing = new UsageError(`${what} is needed. Set the environment variable ${variable}.`);
  if (!process.stderr.isTTY) throw missing;
  const input = openTerminal();
  if (!input) throw missing;
  // With no output stream, nothing is echoed.
  const lines = createInterface({ input, terminal: true });
  process.stderr.write(`${escapeControls(what)}: `);
  const [answer] = await Promise.race([once(lines, "line"), once(lines, "close")]);
  lines.close();
  if (input !== process.stdin) input.destroy();
  process.stderr.write("\n");
  if (!answer) throw missing;
  return answer;
}

/** Standard input may be the pipe that brings the rows. */
function openTerminal(): ReadStream | undefined {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync("/dev/tty", "r"));
  } catch (error) {
    if (["ENXIO", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}
