import { type Column, readLiteral, splitTimestamp, type Value } from "@outfall/connector-api";

const NANOS_PER_MILLI = 1_000_000n;

/** A value from `rows` or `defaultValue`, where `CURRENT_DATE` and its like stand for the present moment in UTC. */
export function readGivenValue({ type }: Column, literal: unknown): Value {
  if (typeof literal === "string" && literal.toLowerCase() === `current_${type.kind}`) {
    const now = BigInt(Date.now()) * NANOS_PER_MILLI;
    if (type.kind === "timestamp") return now;
    if (type.kind === "date" || type.kind === "time") return splitTimestamp(now)[type.kind];
  }
  return readLiteral(type, literal);
}
