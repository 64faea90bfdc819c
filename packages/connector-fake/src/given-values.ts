import type { Column, Value } from "@outfall/connector-api";
import { readLiteral } from "@outfall/connector-api/options";
import { NANOS_PER_MILLI, splitTimestamp } from "@outfall/connector-api/values";

/** Reads a value of `rows` or `defaultValue`. `CURRENT_DATE`, `CURRENT_TIME` and `CURRENT_TIMESTAMP` are in UTC. */
export function readGivenValue({ type }: Column, literal: unknown): Value {
  if (typeof literal === "string" && literal.toLowerCase() === `current_${type.kind}`) {
    const now = BigInt(Date.now()) * NANOS_PER_MILLI;
    if (type.kind === "timestamp") return now;
    if (type.kind === "date" || type.kind === "time") return splitTimestamp(now)[type.kind];
  }
  return readLiteral(type, literal);
}
