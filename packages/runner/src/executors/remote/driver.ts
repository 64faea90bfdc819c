import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { type Context, type Logger, messageOf } from "@outfall/connector-api";
import { abortable } from "../../model/abortable.ts";

/** How long a driver gets to cancel its job and end. */
const CLOSE_TIMEOUT_MS = 30_000;
const LINES_QUOTED = 15;
const STACK_FRAME = /^\s+(at |\.\.\. \d+ more)/;

/**
 * Starts an engine's launcher, such as `spark-submit`, sends the driver its order, and yields each line of the answer.
 * The driver cancels the job when the socket closes, also if this process is killed. An abort ends without an error.
 */
export async function* runDriver(
  { program, args }: { readonly program: string; readonly args: readonly string[] },
  socketPath: string,
  order: object,
  { logger, signal }: Context,
): AsyncGenerator<string> {
  const server = createServer();
  await once(server.listen(socketPath), "listening");
  // In its own process group, the launcher does not get the terminal's Ctrl-C and can be killed with its children.
  const launcher = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], detached: true });
  const lastLines = followOutput(launcher, logger);
  const exited = once(launcher, "close").then(
    ([code, name]) => (code === 0 ? undefined : `ended with ${code ?? name}. Its last lines: ${lastLines.join(" | ")}`),
    (error: unknown) => `cannot be started: ${messageOf(error)}. Install it, and put it on the PATH.`,
  );
  let socket: Socket | undefined;
  try {
    const connected = once(server, "connection").then(([first]: Socket[]) => first);
    socket = await abortable(Promise.race([connected, exited.then(() => undefined)]), signal);
    if (socket) {
      socket.write(`${JSON.stringify(order)}\n`);
      yield* createInterface({ input: socket, signal });
    }
    const failure = await abortable(exited, signal);
    if (failure) throw new Error(`${program} ${failure}`);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    server.close();
    socket?.destroy();
    // A driver that has no order yet has no job to cancel, so it is killed at once.
    const overdue = setTimeout(() => killGroup(launcher), socket ? CLOSE_TIMEOUT_MS : 0);
    await exited.finally(() => clearTimeout(overdue));
  }
}

/** Logs the launcher's output. Returns a list that always holds the last lines. */
function followOutput({ stdout, stderr }: ChildProcess, logger: Logger): readonly string[] {
  const lastLines: string[] = [];
  for (const input of [stdout, stderr] as Readable[]) {
    createInterface({ input }).on("line", (line) => {
      logger.debug(line);
      if (line.trim() !== "" && !STACK_FRAME.test(line) && lastLines.push(line) > LINES_QUOTED) lastLines.shift();
    });
  }
  return lastLines;
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}
