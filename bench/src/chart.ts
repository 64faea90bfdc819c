import type { WorkResults } from "./rounds.ts";
import { formatSeconds } from "./tables.ts";

const WIDTH = 820;
const LINE = 20;
const BAR_WIDTH = 220;
const COLOURS = { outfall: "#0969da", floor: "#d0d7de", peer: "#8c959f", baseline: "#8c959f", lossy: "#cf222e" };
const PANELS = [
  { figure: "wallSeconds", heading: "Wall seconds", x: 230 },
  { figure: "cpuSeconds", heading: "Client CPU seconds", x: 530 },
] as const;

/** An SVG image with a bar for each tool. All bars use the same scale. */
export function chartOf(works: readonly WorkResults[]): string {
  const longest = Math.max(
    ...works.flatMap(({ results }) => results.flatMap((result) => PANELS.map(({ figure }) => result[figure]))),
  );
  let y = LINE;
  const text = (x: number, content: string, weight = "normal"): string =>
    `<text x="${x}" y="${y}" font-weight="${weight}">${content.replaceAll("`", "")}</text>`;

  const parts = PANELS.map(({ x, heading }) => text(x, heading, "bold"));
  for (const { title, rows, results } of works) {
    y += 1.5 * LINE;
    parts.push(text(10, title, "bold"));
    for (const result of results) {
      y += LINE;
      const isLossy = result.stored < rows;
      parts.push(text(20, isLossy ? `${result.name} (lost rows)` : result.name));
      for (const { figure, x } of PANELS) {
        const width = Math.ceil((BAR_WIDTH * result[figure]) / longest);
        const fill = COLOURS[isLossy ? "lossy" : result.role];
        parts.push(`<rect x="${x}" y="${y - 12}" width="${width}" height="14" fill="${fill}"/>`);
        parts.push(text(x + width + 5, formatSeconds(result[figure])));
      }
    }
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + LINE}" font-family="sans-serif" font-size="13">`,
    "<title>Wall time and client CPU of each tool</title>",
    '<rect width="100%" height="100%" fill="white"/>',
    ...parts,
    "</svg>\n",
  ].join("\n");
}
