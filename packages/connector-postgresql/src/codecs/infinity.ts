// A row has no infinite dates. These values stand for them. PostgreSQL cannot hold them as ordinary values, they sort
// correctly, and Cassandra can store them. The timestamps are those that the JDBC driver uses.
import { NANOS_PER_MILLI } from "@outfall/connector-api/values";

export const INFINITE_DATES = { infinity: 2 ** 31 - 1, "-infinity": -(2 ** 31) } as const;

export const INFINITE_TIMESTAMPS = {
  infinity: 9_223_372_036_825_200_000n * NANOS_PER_MILLI,
  "-infinity": -9_223_372_036_832_400_000n * NANOS_PER_MILLI,
} as const;

export function isInfinity(text: string): text is "infinity" | "-infinity" {
  return text === "infinity" || text === "-infinity";
}
