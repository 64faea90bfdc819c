import {
  type DataType,
  isValueError,
  type OptionProblem,
  type Table,
  type Value,
  ValueError,
} from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { formatType, INTEGER_RANGES, indexOfName, parseTimestamp, type TimeZone } from "@outfall/connector-api/values";
import type { Timing } from "../../cells/target.ts";
import { type CassandraSinkOptions, MAX_TTL_SECONDS } from "./config.ts";

const TIMING_OPTIONS = ["ttl", "ttl_field", "timestamp", "timestamp_field"] as const;
const TTL_KINDS = ["string", ...Object.keys(INTEGER_RANGES)];
const WHOLE_NUMBER = /^[+-]?\d{1,20}$/;
const NANOS_PER_MICRO = 1000n;

export function compileTiming(
  options: CassandraSinkOptions,
  input: Table,
  hasCounters: boolean,
  problems: OptionProblem[],
): Timing {
  for (const option of TIMING_OPTIONS.filter((name) => options[name] !== undefined)) {
    if (hasCounters) {
      const message = "A counter has no write time or TTL.";
      problems.push({ path: [option], message, suggestion: "Remove this option." });
    } else if (input.hasWriteTimes) {
      const message = `"${option}" conflicts with the write times and TTLs that come with the input.`;
      const suggestion = 'Remove this option, or remove "preserve_timestamps" from the source.';
      problems.push({ path: [option], message, suggestion });
    }
  }
  const ttl = ttlSetting(options, input, problems);
  if (input.hasWriteTimes && !hasCounters) return { source: "input", ttl };
  const timestamp = timestampSetting(options, input, problems);
  return { source: timestamp ? "options" : "clock", ttl, timestamp };
}

function ttlSetting({ ttl, ttl_field }: CassandraSinkOptions, input: Table, problems: OptionProblem[]): Timing["ttl"] {
  const field = findField("ttl_field", ttl_field, input, TTL_KINDS, problems);
  if (!field) return { of: () => ttl };
  return {
    column: field.name,
    of(row) {
      const text = String(row[field.index] ?? "").trim();
      if (text === "") return ttl;
      if (WHOLE_NUMBER.test(text) && Number(text) >= 0 && Number(text) <= MAX_TTL_SECONDS) return Number(text);
      throw new ValueError(`a TTL is a whole number of seconds from 0 to ${MAX_TTL_SECONDS}`);
    },
  };
}

function timestampSetting(options: CassandraSinkOptions, input: Table, problems: OptionProblem[]): Timing["timestamp"] {
  const { timestamp, timestamp_field, timezone } = options;
  let constant: bigint | undefined;
  try {
    constant = timestamp === undefined ? undefined : toMicros(timestamp, "string", timezone);
  } catch (error) {
    if (!isValueError(error)) throw error;
    const suggestion = 'Give microseconds since 1970, or text such as "2031-04-05T06:07:08Z".';
    problems.push({ path: ["timestamp"], message: `This is not a valid write time: ${error.message}.`, suggestion });
  }
  const field = findField("timestamp_field", timestamp_field, input, [...TTL_KINDS, "timestamp"], problems);
  if (!field && constant === undefined) return undefined;
  return {
    column: field?.name,
    of(row) {
      const value = (field && row[field.index]) ?? "";
      if (field && value !== "") return toMicros(value, field.kind, timezone);
      if (constant !== undefined) return constant;
      throw new ValueError('the row has no write time; set "timestamp" as the default for such rows');
    },
  };
}

function toMicros(value: Value, kind: DataType["kind"], zone: TimeZone | undefined): bigint {
  const text = String(value).trim();
  const isNumber = kind !== "timestamp" && WHOLE_NUMBER.test(text);
  let nanos = value as bigint;
  if (isNumber) nanos = BigInt(text) * NANOS_PER_MICRO;
  else if (kind === "string") nanos = parseTimestamp(text, zone);
  if (nanos % NANOS_PER_MICRO !== 0n) throw new ValueError("a write time cannot be finer than microseconds");
  const micros = nanos / NANOS_PER_MICRO;
  // The server reserves the smallest 64-bit value.
  const { min, max } = INTEGER_RANGES.bigint;
  if (micros <= min || micros > max) throw new ValueError("a write time must fit in 64 bits");
  return micros;
}

function findField(
  option: string,
  written: string | undefined,
  { columns }: Table,
  kinds: readonly string[],
  problems: OptionProblem[],
): { name: string; index: number; kind: DataType["kind"] } | undefined {
  if (written === undefined) return undefined;
  const names = columns.map(({ name }) => name);
  const index = indexOfName(written, names);
  const column = columns[index];
  if (column && kinds.includes(column.type.kind)) return { name: column.name, index, kind: column.type.kind };
  problems.push({
    path: [option],
    message: column
      ? `The input's column "${column.name}" is ${formatType(column.type)}.`
      : `The input has no column "${written}".`,
    suggestion: column ? `Name a column of one of these types: ${kinds.join(", ")}.` : suggestChoice(written, names),
  });
  return undefined;
}
