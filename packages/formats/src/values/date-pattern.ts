import { type DataType, type Field, messageOf, type Value, ValueError } from "@outfall/connector-api";
import type { TimeZone } from "@outfall/connector-api/values";
import {
  dateToParts,
  indexOfName,
  joinTimestamp,
  NANOS_PER_SECOND,
  splitTimestamp,
} from "@outfall/connector-api/values";
import { holdsKind } from "../core/columns.ts";
import { optionError, type ReadOptions, type WriteOptions } from "../core/options.ts";
import { englishFormatter } from "./english-names.ts";

export const PATTERN_OPTIONS = { date: "date_format", time: "time_format", timestamp: "datetime_format" } as const;
export type TemporalKind = keyof typeof PATTERN_OPTIONS;

export interface DatePattern {
  parse(text: string): Value;
  format(value: Value): string;
}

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
  const joda = await import("@js-joda/core");
  const { ChronoField, LocalDate, LocalTime, ZoneOffset } = joda;
  // Only strict parsing rejects 30 February. In strict mode "y" needs an era, so "u" is used for the year.
  const pattern = written.replace(/'[^']*'|y/g, (part) => (part === "y" ? "u" : part));
  const formatter = englishFormatter(joda, pattern);
  const dateOf = (days: number): ReturnType<typeof LocalDate.of> => {
    const { year, month, day } = dateToParts(days);
    return LocalDate.of(year, month, day);
  };

  function parse(text: string): Value {
    const parsed = formatter.parse(text);
    if (kind === "date") return LocalDate.from(parsed).toEpochDay();
    if (kind === "time") return LocalTime.from(parsed).toNanoOfDay();
    const offset = parsed.isSupported(ChronoField.OFFSET_SECONDS) ? parsed.getLong(ChronoField.OFFSET_SECONDS) : 0;
    const time = /[HhKk]/.test(pattern.replace(/'[^']*'/g, "")) ? LocalTime.from(parsed).toNanoOfDay() : 0;
    return joinTimestamp(LocalDate.from(parsed).toEpochDay(), time - offset * NANOS_PER_SECOND);
  }

  function format(value: Value): string {
    if (kind === "date") return formatter.format(dateOf(value as number));
    if (kind === "time") return formatter.format(LocalTime.ofNanoOfDay(value as number));
    const { date, time } = splitTimestamp(value as bigint);
    return formatter.format(dateOf(date).atTime(LocalTime.ofNanoOfDay(time)).atZone(ZoneOffset.UTC));
  }

  const checked =
    <In, Out>(convert: (input: In) => Out) =>
    (input: In): Out => {
      try {
        return convert(input);
      } catch (cause) {
        throw new ValueError(`the ${kind} does not fit the pattern "${written}"`, { cause });
      }
    };
  const read = checked(parse);
  const isLocal = kind === "timestamp" && !/[XxZ]/.test(pattern.replace(/'[^']*'/g, ""));
  return { parse: zone && isLocal ? (text) => zone(read(text) as bigint) : read, format: checked(format) };
}
