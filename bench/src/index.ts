import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chartOf } from "./chart.ts";
import { type Lag, measureLag } from "./lag.ts";
import { runRounds } from "./rounds.ts";
import { Server } from "./server.ts";
import { lagTable, resultsTable, verdictsTable } from "./tables.ts";
import { type AllResults, faultsOf, judge } from "./targets.ts";
import { type Stage, WORKS, type WorkName, warmUp } from "./works.ts";

/** This measurement is no workload, because it has no end and no peer. */
const LAG = "lag";
const FULL = { rows: "1000000", rounds: "3", works: [...Object.keys(WORKS), LAG] };
const QUICK = {
  rows: "300000",
  rounds: "1",
  works: ["users", "readings", "events", "unload", "copy", "console", "cores"],
};
const CHARTED = ["users", "readings", "unload", "copy"] as const;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean" },
    rows: { type: "string" },
    rounds: { type: "string" },
    chart: { type: "string" },
  },
});
const defaults = flags.quick ? QUICK : FULL;
const rows = Number(flags.rows ?? defaults.rows);
const rounds = Number(flags.rounds ?? defaults.rounds);
const names = (positionals.length > 0 ? positionals : defaults.works) as (WorkName | typeof LAG)[];
if (
  ![rows, rounds].every((count) => Number.isInteger(count) && count > 0) ||
  names.some((name) => !FULL.works.includes(name))
) {
  console.error(`Usage: pnpm bench [--quick] [--rows N] [--rounds N] [--chart FILE] [${FULL.works.join("|")} ...]`);
  process.exit(2);
}

async function runWorks(stage: Stage): Promise<{ all: AllResults; lag?: Lag }> {
  await runRounds(await warmUp(stage), 1, stage);
  const all: AllResults = {};
  for (const name of names.filter((name) => name !== LAG)) {
    const work = await WORKS[name](stage);
    if (work.before) await runRounds(work.before, 1, stage);
    const tools = work.tools.filter(({ role }) => !flags.quick || role === "outfall" || role === "floor");
    all[name] = await runRounds({ ...work, tools }, rounds, stage);
  }
  return { all, lag: names.includes(LAG) ? await measureLag(stage) : undefined };
}

const folder = await mkdtemp(join(tmpdir(), "outfall-bench-"));
const server = await Server.start();
const { all, lag } = await runWorks({ server, folder, rows }).finally(async () => {
  await server.stop();
  await rm(folder, { recursive: true });
});

const faults = faultsOf(all);
const machine = `Node ${process.version}; ${cpus().length} cores, ${cpus()[0]?.model}`;
console.log(
  ["", machine, resultsTable(all), ...(lag ? [lagTable(lag)] : []), verdictsTable(judge(all, lag)), ...faults].join(
    "\n\n",
  ),
);
if (flags.chart) await writeFile(flags.chart, chartOf(CHARTED.flatMap((name) => all[name] ?? [])));
if (faults.length > 0) process.exitCode = 1;
