import { type DataType, type Field, messageOf, optionError } from "@outfall/connector-api";
import { indexOfName, type TimeZone } from "@outfall/connector-api/values";
import { holdsKind } from "../core/columns.ts";
import type { ReadOptions, WriteOptions } from "../core/options.ts";
import { type DatePattern, javaDatePattern, type TemporalKind } from "./java-date-pattern.ts";

export const PATTERN_OPTIONS = { date: "date_format", time: "time_format", timestamp: "datetime_format" } as const;

const SAMPLES = { date: 22_374, time: 0, timestamp: 0n };

export function isTemporal(kind: DataType["kind"]): kind is TemporalKind {
  return kind in PATTERN_OPTIONS;
}

/** Compiles the pattern options. A pattern for reading must be complete: a date needs a year, a month and a day. */
export async function loadPatterns(
  options: (ReadOptions | WriteOptions) & { timezone?: TimeZone },
  use: "read" | "write",
): Promise<Partial<Record<DataType["kind"], DatePattern>>> {
  const patterns: Partial<Record<TemporalKind, DatePattern>> = {};
  for (const kind of Object.keys(PATTERN_OPTIONS) as TemporalKind[]) {
    const option = PATTERN_OPTIONS[kind];
    const written = options[option];
    if (written !== undefined) patterns[kind] = await checkedPattern(option, kind, written, use, options.timezone);
  }
  return patterns;
}

/** Compiles `column_formats`, for each kind that the column holds. */
export async function loadColumnPatterns(
  { column_formats: formats = {}, timezone }: ReadOptions,
  columns: readonly Field[],
): Promise<Map<string, Partial<Record<TemporalKind, DatePattern>>>> {
  const byColumn = new Map<string, Partial<Record<TemporalKind, DatePattern>>>();
  for (const { name, type } of columns) {
    const written = Object.values(formats)[indexOfName(name, Object.keys(formats))];
    for (const kind of Object.keys(PATTERN_OPTIONS) as TemporalKind[]) {
      if (written === undefined || !holdsKind(type, [kind])) continue;
      byColumn.set(name, {
        ...byColumn.get(name),
        [kind]: await checkedPattern("column_formats", kind, written, "read", timezone),
      });
    }
  }
  return byColumn;
}

async function checkedPattern(
  option: string,
  kind: TemporalKind,
  written: string,
  use: "read" | "write",
  zone?: TimeZone,
): Promise<DatePattern> {
  try {
    const pattern = await compilePattern(kind, written, zone);
    const sample = pattern.format(SAMPLES[kind]);
    if (use === "read") pattern.parse(sample);
    return pattern;
  } catch (error) {
    const suggestion =
      "Use the letters y M d H m s S and XXX, as in yyyy-MM-dd HH:mm:ss.SSS. The hour h needs the letter a, for AM or PM.";
    throw optionError(option, `"${written}" is not a valid pattern for a ${kind}: ${messageOf(error)}.`, suggestion);
  }
}

export async function compilePattern(kind: TemporalKind, written: string, zone?: TimeZone): Promise<DatePattern> {
  return javaDatePattern(await import("@js-joda/core"), kind, written, zone);
}
