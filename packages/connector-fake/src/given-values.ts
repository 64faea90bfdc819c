import { type Column, NANOS_PER_MILLI, readLiteral, splitTimestamp, type Value } from "@outfall/connector-api";

/** A value from `rows` or `defaultValue`, where `CURRENT_DATE` and its like stand for the present moment in UTC. */
export function readGivenValue({ type }: Column, literal: unknown): Value {
  if (typeof literal === "string" && literal.toLowerCase() === `current_${type.kind}`) {
    const now = BigInt(Date.now()) * NANOS_PER_MILLI;
    if (type.kind === "timestamp") return now;
    if (type.kind === "date" || type.kind === "time") return splitTimestamp(now)[type.kind];
  }
  return readLiteral(type, literal);
}
