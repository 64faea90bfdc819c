import { optionError } from "@outfall/connector-api";
import { closestMatch, howToSet } from "@outfall/connector-api/options";
import { indexOfName } from "@outfall/connector-api/values";
import type { Search, TopRecord } from "@outfall/formats/tabular";
import { matchScore, RECORDS_SEARCHED, topRecord } from "@outfall/formats/tabular";
import { textOf } from "./cells.ts";
import type { SheetPart, SheetRow } from "./workbook.ts";

/** The first rows of a sheet, as candidates for the header. */
export interface SheetStart {
  readonly sheet: SheetPart;
  readonly top: readonly TopRecord[];
  readonly lastSkipped?: TopRecord;
  readonly firstWidth: number;
}

/** `rows` starts at the last skipped row. */
export async function readStart(
  sheet: SheetPart,
  rows: AsyncIterable<SheetRow[]>,
  skipped: number,
): Promise<SheetStart> {
  const first: SheetRow[] = [];
  for await (const more of rows) if (first.push(...more) > RECORDS_SEARCHED) break;
  // A sheet has no delimiters that would show a row's width, so all rows count as equally wide.
  const firstWidth = Math.max(0, ...first.map(({ cells }) => cells.length));
  const records = first.slice(0, RECORDS_SEARCHED).map(({ number, cells }) => {
    const texts = cells.map((cell) => cell && textOf(cell));
    return { ...topRecord(texts, number, number + 1), width: firstWidth };
  });
  const top = records.filter(({ line }) => line > skipped);
  return { sheet, top, lastSkipped: records.find(({ line }) => line === skipped), firstWidth };
}

/**
 * The only sheet that has data, or else the only one whose header fits. Throws `OptionsError` if there are several,
 * unless a checkpoint shows that the first of them was begun.
 */
export function chooseSheet(
  starts: readonly SheetStart[],
  { input, expected, note }: Search,
  isBegun: boolean,
): SheetStart | undefined {
  const filled = starts.filter(({ top }) => top.length > 0);
  if (filled.length < 2) return filled[0];
  // A sheet that shares only the key with the target, such as a list of notes by id, does not fit.
  const fits = (record: TopRecord): boolean =>
    expected !== undefined && 2 * matchScore(record, expected) > Math.min(record.names.length, expected.names.length);
  const only = filled.find(({ top }) => top.some(fits));
  // A sheet whose header has a typo is meant for the target too.
  const corrected = (record: TopRecord): TopRecord => ({
    ...record,
    names: record.names.map((name) => closestMatch(name, expected?.names ?? []) ?? name),
  });
  // So is a sheet that goes on without a header.
  const continues = ({ top: [first], firstWidth }: SheetStart): boolean =>
    firstWidth === only?.firstWidth && !first?.names.some((name) => indexOfName(name, expected?.names ?? []) >= 0);
  const other = filled.find(
    (start) =>
      start !== only && (continues(start) || start.top.some((record) => fits(record) || fits(corrected(record)))),
  );
  if (isBegun) return only ?? filled[0];
  if (only && !other) {
    note?.(
      `Only the sheet "${only.sheet.name}" of "${input.name}" has the expected columns, so no other sheet is read.`,
    );
    return only;
  }
  const names = filled.map(({ sheet }) => sheet.name);
  throw optionError(
    "sheet_name",
    `"${input.name}" has data on several sheets: ${names.join(", ")}.`,
    `Choose one. For the first, ${howToSet("source", "sheet_name", names[0] as string)}.`,
  );
}
