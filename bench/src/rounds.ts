import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { measure, type Usage } from "./measure.ts";
import type { Stage, Tool, Work } from "./works.ts";

interface Run extends Usage {
  readonly stored: number;
  readonly batchWarnings: number;
}

/** The medians of a tool's runs. The row count is the lowest of any run, and the warnings are those of all runs. */
export interface Result extends Run, Pick<Tool, "name" | "role"> {
  readonly runs: number;
}

export interface WorkResults extends Pick<Work, "title" | "rows"> {
  readonly results: readonly Result[];
}

/** Every tool runs in the first round. Later rounds repeat only the tools that the targets compare. */
export async function runRounds(work: Work, rounds: number, stage: Stage): Promise<WorkResults> {
  const runs = new Map(work.tools.map((tool): [Tool, Run[]] => [tool, []]));
  const summarize = (): Result[] => [...runs].map(([tool, own]) => resultOf(tool, own));
  let { tools } = work;
  for (let round = 1; round <= rounds; round++) {
    for (const tool of tools) runs.get(tool)?.push(await runOnce(work, tool, stage));
    if (round > 1) continue;
    const best = [bestPeer(summarize(), "wallSeconds")?.name, bestPeer(summarize(), "cpuSeconds")?.name];
    tools = tools.filter(
      ({ name, role, runsOnce }) => !runsOnce && (role === "outfall" || role === "floor" || best.includes(name)),
    );
  }
  return { title: work.title, rows: work.rows, results: summarize() };
}

/** A peer that lost rows is included too. Including it can only make a target harder to meet. */
export function bestPeer(results: readonly Result[], figure: keyof Usage): Result | undefined {
  return results.filter(({ role }) => role === "peer").sort((a, b) => a[figure] - b[figure])[0];
}

async function runOnce(work: Work, tool: Tool, { server, folder }: Stage): Promise<Run> {
  const cwd = await mkdtemp(join(folder, "run-"));
  const warningsBefore = server.batchWarnings;
  const usage = await measure(await tool.command(cwd), cwd, server);
  const run = { ...usage, batchWarnings: server.batchWarnings - warningsBefore, stored: await work.countStored(cwd) };
  await work.reset?.();
  await rm(cwd, { recursive: true });
  console.error(
    `${work.title}; ${tool.name}: ${Object.entries(run)
      .map(([key, value]) => `${key} ${+value.toFixed(2)}`)
      .join(", ")}`,
  );
  return run;
}

function resultOf({ name, role }: Tool, runs: readonly Run[]): Result {
  const median = (figure: keyof Usage): number => {
    const sorted = runs.map((run) => run[figure]).sort((a, b) => a - b);
    const middle = (sorted.length - 1) / 2;
    return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2;
  };
  return {
    name,
    role,
    runs: runs.length,
    wallSeconds: median("wallSeconds"),
    cpuSeconds: median("cpuSeconds"),
    serverCpuSeconds: median("serverCpuSeconds"),
    peakMB: median("peakMB"),
    stored: Math.min(...runs.map((run) => run.stored)),
    batchWarnings: runs.reduce((sum, run) => sum + run.batchWarnings, 0),
  };
}
