import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chartOf } from "./chart.ts";
import { runRounds } from "./rounds.ts";
import { Server } from "./server.ts";
import { resultsTable, verdictsTable } from "./tables.ts";
import { type AllResults, faultsOf, judge } from "./targets.ts";
import { type Stage, WORKS, type WorkName, warmUp } from "./works.ts";

const FULL = { rows: "1000000", rounds: "3", works: Object.keys(WORKS) };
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
const names = (positionals.length > 0 ? positionals : defaults.works) as WorkName[];
if (![rows, rounds].every((count) => Number.isInteger(count) && count > 0) || names.some((name) => !(name in WORKS))) {
  console.error(`Usage: pnpm bench [--quick] [--rows N] [--rounds N] [--chart FILE] [${FULL.works.join("|")} ...]`);
  process.exit(2);
}

async function runWorks(stage: Stage): Promise<AllResults> {
  await runRounds(await warmUp(stage), 1, stage);
  const all: AllResults = {};
  for (const name of names) {
    const work = await WORKS[name](stage);
    if (work.before) await runRounds(work.before, 1, stage);
    const tools = work.tools.filter(({ role }) => !flags.quick || role === "outfall" || role === "floor");
    all[name] = await runRounds({ ...work, tools }, rounds, stage);
  }
  return all;
}

const folder = await mkdtemp(join(tmpdir(), "outfall-bench-"));
const server = await Server.start();
const all = await runWorks({ server, folder, rows }).finally(async () => {
  await server.stop();
  await rm(folder, { recursive: true });
});

const faults = faultsOf(all);
const machine = `Node ${process.version}; ${cpus().length} cores, ${cpus()[0]?.model}`;
console.log(["", machine, resultsTable(all), verdictsTable(judge(all)), ...faults].join("\n\n"));
if (flags.chart) await writeFile(flags.chart, chartOf(CHARTED.flatMap((name) => all[name] ?? [])));
if (faults.length > 0) process.exitCode = 1;
