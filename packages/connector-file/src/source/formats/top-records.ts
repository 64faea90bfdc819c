import type { Dialect } from "../../spelling/dialect.ts";
import type { TableOptions } from "../config.ts";
import type { InputFile } from "../files.ts";
import { readRecords } from "../records.ts";
import { splitFields } from "./fields.ts";

/** How far down a header is looked for, to tell the user of the lines above it. */
const RECORDS_LOOKED_AT = 20;

/** A record at the top of a file, seen as a possible header. */
export interface TopRecord {
  readonly text: string;
  readonly line: number;
  /** Trimmed, and without the empty ones at the end. */
  readonly names: readonly string[];
  readonly width: number;
}

/** The first records that are not blank. */
export async function readTop(
  file: InputFile,
  options: TableOptions,
  dialect: Dialect,
  firstLine: number,
): Promise<TopRecord[]> {
  const top: TopRecord[] = [];
  for await (const chunk of readRecords(file, options, { firstLine, dialect })) {
    // A line with stray quotes may be a header that has another delimiter.
    for (const { text = "", number } of chunk.broken) top.push({ text, line: number, names: [text], width: 1 });
    for (const [index, fields] of splitFields(chunk, { ...dialect, nullText: "" }).entries()) {
      if (fields.length === 0) continue;
      const all = fields.map((field) => field?.trim() ?? "");
      const names = all.slice(0, all.findLastIndex((name) => name !== "") + 1);
      top.push({ text: chunk.texts[index] as string, line: chunk.lines[index] as number, names, width: all.length });
    }
    if (top.length >= RECORDS_LOOKED_AT) break;
  }
  return top.sort((a, b) => a.line - b.line).slice(0, RECORDS_LOOKED_AT);
}
