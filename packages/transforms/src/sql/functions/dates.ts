import type { DataType, Value } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import {
  dateToParts,
  joinTimestamp,
  NANOS_PER_MILLI,
  splitTimestamp,
  timeToParts,
} from "@outfall/connector-api/values";
import { QueryError } from "../syntax/tree.ts";
import {
  addMonths,
  dayOfWeek,
  dayOfYear,
  monthNumber,
  monthsBetween,
  startOfMonth,
  weekOfYear,
} from "../values/calendar.ts";
import { cast } from "../values/cast.ts";
import { BIGINT, type Expression, INT, mapped } from "../values/expression.ts";
import { argumentsOf, literalText, type SqlFunction, type SqlFunctions, strict, unlessNull } from "./definition.ts";

const TIMESTAMP: DataType = { kind: "timestamp" };
const SECOND = 1000n * NANOS_PER_MILLI;
const DAY = 86_400n * SECOND;

/** A unit is a number of months, or a number of nanoseconds. */
const UNITS: Readonly<Record<string, { readonly months: number } | { readonly nanos: bigint }>> = {
  YEAR: { months: 12 },
  QUARTER: { months: 3 },
  MONTH: { months: 1 },
  WEEK: { nanos: 7n * DAY },
  DAY: { nanos: DAY },
  DAYTIME: { nanos: DAY },
  HOUR: { nanos: 3600n * SECOND },
  MINUTE: { nanos: 60n * SECOND },
  SECOND: { nanos: SECOND },
  MILLISECOND: { nanos: NANOS_PER_MILLI },
  MICROSECOND: { nanos: 1000n },
  NANOSECOND: { nanos: 1n },
};

const DATE_FIELDS: Readonly<Record<string, (date: number) => number>> = {
  YEAR: (date) => dateToParts(date).year,
  QUARTER: (date) => Math.ceil(dateToParts(date).month / 3),
  MONTH: (date) => dateToParts(date).month,
  WEEK: weekOfYear,
  DAY: (date) => dateToParts(date).day,
  DAYOFWEEK: dayOfWeek,
  DAYOFYEAR: dayOfYear,
};

const TIME_FIELDS: Readonly<Record<string, (time: number) => number>> = {
  HOUR: (time) => timeToParts(time).hour,
  MINUTE: (time) => timeToParts(time).minute,
  SECOND: (time) => timeToParts(time).second,
  MILLISECOND: (time) => Math.floor(timeToParts(time).nano / 1e6),
};

function nameAmong(choices: readonly string[], arg: Expression | undefined): string {
  const name = literalText(arg, "The unit")?.toUpperCase() ?? "DAY";
  if (choices.includes(name)) return name;
  throw new QueryError((arg as Expression).at, `"${name}" is not a unit.`, suggestChoice(name, choices));
}

function unitOf(arg: Expression | undefined, values: readonly Expression[]) {
  const name = nameAmong(Object.keys(UNITS), arg);
  const unit = UNITS[name] as (typeof UNITS)[string];
  const isWholeDays = "months" in unit || unit.nanos >= DAY;
  if (isWholeDays) for (const value of values) requireDate(value, name);
  return { name, unit, isWholeDays };
}

function requireDate({ type, at }: Expression, unit: string): void {
  if (type.kind === "time") throw new QueryError(at, `A TIME has no ${unit}.`, "Use a date or a timestamp.");
}

/** A time of day becomes that time on 1 January 1970. */
function toTimestamp(value: Expression): Expression {
  return value.type.kind === "time" ? mapped(value, TIMESTAMP, BigInt) : cast(value, TIMESTAMP);
}

function floorTo(timestamp: bigint, step: bigint): bigint {
  return timestamp - (((timestamp % step) + step) % step);
}

function extract(field: string, value: Expression): Expression {
  if (field === "EPOCH") return mapped(toTimestamp(value), BIGINT, (nanos: bigint) => floorTo(nanos, SECOND) / SECOND);
  const ofTime = TIME_FIELDS[field];
  if (ofTime) return mapped(cast(value, { kind: "time" }), INT, ofTime);
  requireDate(value, field);
  return mapped(cast(value, { kind: "date" }), INT, DATE_FIELDS[field] as (date: number) => number);
}

function fieldFunction(field: string): SqlFunction {
  return (call) => extract(field, argumentsOf(call, ["temporal"])[0]);
}

const dateAdd: SqlFunction = (call) => {
  const [value, count, written] = argumentsOf(call, ["temporal", "bigint", "text?"]);
  const { unit, isWholeDays } = unitOf(written, [value]);
  const evaluate = unlessNull([toTimestamp(value), count], (timestamp: bigint, units: bigint) =>
    addMonths(
      "nanos" in unit ? timestamp + units * unit.nanos : timestamp,
      "months" in unit ? units * BigInt(unit.months) : 0n,
    ),
  );
  const sum = { type: TIMESTAMP, at: call.at, evaluate };
  return value.type.kind === "date" && !isWholeDays ? sum : cast(sum, value.type);
};

const dateDiff: SqlFunction = (call) => {
  const [from, to, written] = argumentsOf(call, ["temporal", "temporal", "text?"]);
  const { name, unit } = unitOf(written, [from, to]);
  if ((from.type.kind === "time") !== (to.type.kind === "time")) {
    throw new QueryError(to.at, "Only one of the two values has a date.", "Use two times, or two timestamps.");
  }
  // DAY and the longer units of the calendar ignore the time of day.
  const compute = (start: bigint, end: bigint): Value => {
    const [first, last] = [splitTimestamp(start).date, splitTimestamp(end).date];
    if ("months" in unit) return BigInt(monthsBetween(first, last)) / BigInt(unit.months);
    return name === "DAY" ? BigInt(last - first) : (end - start) / unit.nanos;
  };
  return { type: BIGINT, evaluate: unlessNull([from, to].map(toTimestamp), compute) };
};

const dateTrunc: SqlFunction = (call) => {
  const [value, written] = argumentsOf(call, ["temporal", "text?"]);
  const { name, unit } = unitOf(written, [value]);
  const type = value.type.kind === "date" ? TIMESTAMP : value.type;
  const truncated = mapped(toTimestamp(value), TIMESTAMP, (timestamp: bigint) => {
    const { date } = splitTimestamp(timestamp);
    if (name === "WEEK") return joinTimestamp(date - dayOfWeek(date) + 1, 0);
    if ("nanos" in unit) return floorTo(timestamp, unit.nanos);
    return joinTimestamp(startOfMonth(unit.months * Math.floor(monthNumber(date) / unit.months)), 0);
  });
  return cast(truncated, type);
};

const now = (): bigint => BigInt(Date.now()) * NANOS_PER_MILLI;
const currentTimestamp = strict([], { kind: "timestamp", isInstant: true }, now);

export const DATES: SqlFunctions = {
  CURRENT_DATE: strict([], { kind: "date" }, () => splitTimestamp(now()).date),
  CURRENT_TIME: strict([], { kind: "time" }, () => splitTimestamp(now()).time),
  CURRENT_TIMESTAMP: currentTimestamp,
  NOW: currentTimestamp,
  DATEADD: dateAdd,
  TIMESTAMPADD: dateAdd,
  DATEDIFF: dateDiff,
  DATE_TRUNC: dateTrunc,
  EXTRACT(call) {
    const [field, value] = argumentsOf(call, ["text", "temporal"]);
    return extract(nameAmong([...Object.keys({ ...DATE_FIELDS, ...TIME_FIELDS }), "EPOCH"], field), value);
  },
  YEAR: fieldFunction("YEAR"),
  QUARTER: fieldFunction("QUARTER"),
  MONTH: fieldFunction("MONTH"),
  WEEK: fieldFunction("WEEK"),
  DAY_OF_MONTH: fieldFunction("DAY"),
  DAY_OF_WEEK: fieldFunction("DAYOFWEEK"),
  DAY_OF_YEAR: fieldFunction("DAYOFYEAR"),
  HOUR: fieldFunction("HOUR"),
  MINUTE: fieldFunction("MINUTE"),
  SECOND: fieldFunction("SECOND"),
};
