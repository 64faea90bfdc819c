import { ValueError } from "../errors/errors.ts";
import { NANOS_PER_SECOND } from "./temporal.ts";

/** Converts a local time to UTC. Throws `ValueError` for a time that daylight saving skips or repeats. */
export type TimeZone = (localTimestamp: bigint) => bigint;

const OFFSET = /^(?:GMT|UTC)?(?:([+-])([01]\d)(?::?([0-5]\d)(?::(\d\d))?)?)?$/;
const SECONDS_PER_DAY = 86_400;
/** `Date` ends a little beyond this. */
const MAX_SECONDS = 8e12;
const MOST_DAYS_KEPT = 100_000;

/** Takes a name such as `Europe/Paris`, or an offset such as `+08:00`. Throws `RangeError` for anything else. */
export function timeZoneOf(name: string): TimeZone {
  const offsetAt = offsetReader(name);
  if (OFFSET.test(name)) {
    const offset = toNanos(offsetAt(0));
    return (local) => local - offset;
  }
  // Cached by day, because asking `Intl` for an offset is slow and most days have only one.
  const offsetsByDay = new Map<number, readonly number[]>();

  return (local) => {
    const seconds = Number(local / toNanos(1)) - Number(local % toNanos(1) < 0n);
    if (Math.abs(seconds) > MAX_SECONDS) throw beyondRules(name);
    const day = Math.floor(seconds / SECONDS_PER_DAY);
    let offsets = offsetsByDay.get(day);
    if (!offsets) {
      if (offsetsByDay.size === MOST_DAYS_KEPT) offsetsByDay.clear();
      offsets = [...new Set([day - 1, day + 2].map((other) => offsetAt(other * SECONDS_PER_DAY)))];
      offsetsByDay.set(day, offsets);
    }
    const [offset, second] = offsets.length === 1 ? offsets : offsets.filter((one) => offsetAt(seconds - one) === one);
    if (offset !== undefined && second === undefined) return local - toNanos(offset);
    throw new ValueError(
      `the clocks in ${name} ${offset === undefined ? "skip this time" : "show this time twice"}, so it needs an offset`,
    );
  };
}

/** For the same names as `timeZoneOf`. The result gives the zone's offset in seconds, at a time in seconds since 1970. */
export function offsetReader(name: string): (seconds: number) => number {
  if (name !== "" && OFFSET.test(name)) return () => offsetSeconds(name);
  const format = new Intl.DateTimeFormat("en", { timeZone: name, timeZoneName: "longOffset" });
  return (seconds) => {
    if (Math.abs(seconds) > MAX_SECONDS + 2 * SECONDS_PER_DAY) throw beyondRules(name);
    return offsetSeconds(
      format.formatToParts(seconds * 1000).find((part) => part.type === "timeZoneName")?.value ?? "",
    );
  };
}

function beyondRules(name: string): ValueError {
  return new ValueError(`the year is beyond the rules of the time zone ${name}`);
}

function offsetSeconds(text: string): number {
  const [, sign, hours = "0", minutes = "0", seconds = "0"] = OFFSET.exec(text) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

function toNanos(seconds: number): bigint {
  return BigInt(seconds) * BigInt(NANOS_PER_SECOND);
}
