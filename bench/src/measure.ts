import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Server } from "./server.ts";

export interface Command {
  readonly words: readonly string[];
  /** Files to create in the command's working directory, by name. */
  readonly files?: Readonly<Record<string, string>>;
  /** The command prepares, prints a line, and waits for a line of input. Only its time after that is measured. */
  readonly preparesFirst?: boolean;
}

export interface Usage {
  readonly wallSeconds: number;
  /** User and system time, including child processes. */
  readonly cpuSeconds: number;
  readonly serverCpuSeconds: number;
  /** The peak memory of the command's largest process. */
  readonly peakMB: number;
}

/** The file in the working directory that holds the command's output. */
export const OUTPUT_FILE = "output.log";
const USAGE_FILE = "usage.txt";

/** Runs a command to its end, under GNU time. */
export async function measure(command: Command, cwd: string, server: Server): Promise<Usage> {
  const { words, files = {}, preparesFirst } = command;
  for (const [name, text] of Object.entries(files)) await writeFile(join(cwd, name), text);
  const output = await open(join(cwd, OUTPUT_FILE), "w");
  await server.quiet();
  const now = (): { at: number; serverCpu: number } => ({ at: performance.now(), serverCpu: server.cpuSeconds });

  let start = now();
  let cpuBefore = 0;
  const child = spawn("time", ["--output", USAGE_FILE, "--format", "%U %S %M", ...words], {
    cwd,
    // Such variables as NODE_OPTIONS and JAVA_TOOL_OPTIONS would change what is measured.
    env: { PATH: process.env.PATH, HOME: cwd, LANG: "C.UTF-8" },
    stdio: ["pipe", preparesFirst ? "pipe" : output.fd, output.fd],
  });
  child.stdout?.once("data", (cpuSeconds: Buffer) => {
    cpuBefore = Number(cpuSeconds);
    start = now();
    child.stdin?.end("\n");
  });
  const [exitCode] = await once(child, "exit").finally(() => output.close());
  const end = now();
  if (exitCode !== 0) {
    const lastWords = (await readFile(join(cwd, OUTPUT_FILE), "utf8")).slice(-3000);
    throw new Error(`${words[0]} ended with exit code ${exitCode}:\n${lastWords}`);
  }

  const usage = (await readFile(join(cwd, USAGE_FILE), "utf8")).split(" ").map(Number);
  const [user, system, peakKiB] = usage as [number, number, number];
  return {
    wallSeconds: (end.at - start.at) / 1000,
    cpuSeconds: user + system - cpuBefore,
    serverCpuSeconds: end.serverCpu - start.serverCpu,
    peakMB: preparesFirst ? Number.NaN : (peakKiB * 1024) / 1e6,
  };
}
