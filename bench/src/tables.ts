import type { Lag } from "./lag.ts";
import type { Result } from "./rounds.ts";
import type { AllResults, Verdict } from "./targets.ts";

function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export function formatSeconds(seconds: number): string {
  return seconds.toFixed(seconds < 1 ? 2 : 1);
}

function formatCount(count: number): string {
  return Number.isFinite(count) ? Math.round(count).toLocaleString("en-US") : "";
}

export function resultsTable(all: AllResults): string {
  const cells = ({ name, runs, stored, peakMB, ...usage }: Result, rows: number): string[] => [
    name,
    String(runs),
    ...[usage.wallSeconds, usage.cpuSeconds, usage.serverCpuSeconds].map(formatSeconds),
    formatCount(peakMB),
    stored === rows ? "all" : `**only ${formatCount(stored)}**`,
  ];
  return table(
    ["Work", "Tool", "Runs", "Wall s", "Client CPU s", "Server CPU s", "Peak MB", "Rows stored"],
    Object.values(all).flatMap(({ title, rows, results }) =>
      results.map((result, index) => [index > 0 ? "" : `${title} (${formatCount(rows)})`, ...cells(result, rows)]),
    ),
  );
}

export function lagTable(lags: readonly Lag[]): string {
  const times = ["Median s", "99th percentile s", "Longest s"];
  return table(
    ["Source", "Seconds", "Changes a second", ...times, "Peak MB after a quarter", "Peak MB"],
    lags.map((lag) => [
      lag.source,
      ...[lag.seconds, lag.changesPerSecond].map(formatCount),
      ...[lag.medianSeconds, lag.p99Seconds, lag.maxSeconds].map(formatSeconds),
      ...[lag.earlyPeakMB, lag.peakMB].map(formatCount),
    ]),
  );
}

export function verdictsTable(verdicts: readonly Verdict[]): string {
  const format = (figure: number): string => String(Number(figure.toPrecision(3)));
  return table(
    ["Target", "At most", "Reached", "Holds"],
    verdicts.map(({ target, atMost, reached }) => [
      target,
      format(atMost),
      format(reached),
      reached <= atMost ? "yes" : "**no**",
    ]),
  );
}
