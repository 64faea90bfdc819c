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
 * Starts an engine's launcher, gives its driver the order, and yields each line of its answer. Closing the socket tells
 * the driver to cancel, so that also happens when this process is killed. Ends without an error when `signal` aborts.
 */
export async function* runDriver(
  { program, args }: { readonly program: string; readonly args: readonly string[] },
  socketPath: string,
  order: object,
  { logger, signal }: Context,
): AsyncGenerator<string> {
  const server = createServer();
  await once(server.listen(socketPath), "listening");
  // In a group of its own, it does not get the terminal's Ctrl-C, and can be ended with all that it starts.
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
    // Before it has its order, it has started nothing that it must cancel.
    const overdue = setTimeout(() => killGroup(launcher), socket ? CLOSE_TIMEOUT_MS : 0);
    await exited.finally(() => clearTimeout(overdue));
  }
}

/** The list that it returns is kept up to date. */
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
