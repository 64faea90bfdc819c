import type * as Joda from "@js-joda/core";
import { type Value, ValueError } from "@outfall/connector-api";
import {
  dateToParts,
  joinTimestamp,
  NANOS_PER_SECOND,
  splitTimestamp,
  type TimeZone,
} from "@outfall/connector-api/values";
import { englishFormatter } from "./english-names.ts";

export type TemporalKind = "date" | "time" | "timestamp";

/** Both methods throw `ValueError`. */
export interface DatePattern {
  parse(text: string): Value;
  format(value: Value): string;
}

/** Compiles a pattern of Java's `DateTimeFormatter`. The caller loads js-joda, so that other jobs need not. */
export function javaDatePattern(joda: typeof Joda, kind: TemporalKind, written: string, zone?: TimeZone): DatePattern {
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
