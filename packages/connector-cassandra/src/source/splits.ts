import { INTEGER_RANGES, type Split } from "@outfall/connector-api";
import type { Client } from "cassandra-driver";
import { quoteName } from "../connection/names.ts";
import { ascending, ringTokens } from "../connection/tokens.ts";
import type { Query } from "./query.ts";

export interface CassandraSplit {
  readonly cql: string;
  readonly tableId: string;
  /** Identifies the names and types of the planned columns. */
  readonly columnsDigest: string;
  /** Where a replica of the split's rows can be found. */
  readonly routing?: { readonly keyspace: string; readonly token: string };
}

/** Open at the start and closed at the end. */
export type TokenRange = readonly [start: bigint, end: bigint];

/** More splits than subtasks, so that ranges of unequal size even out. */
const SPLITS_PER_SUBTASK = 8;
const { min: MIN_TOKEN, max: MAX_TOKEN } = INTEGER_RANGES.bigint;

export function planSplits(
  client: Client,
  { cql, wholeTable }: Query,
  shared: Pick<CassandraSplit, "tableId" | "columnsDigest">,
  parallelism: number,
): Split<CassandraSplit>[] {
  const nodeTokens = ringTokens(client);
  if (!wholeTable || !nodeTokens) return [{ id: "query", data: { ...shared, cql } }];

  const partitionKey = wholeTable.columns.filter((column) => column.role === "partition_key");
  const token = `token(${partitionKey.map((column) => quoteName(column.name)).join(", ")})`;
  return divideRing(nodeTokens, parallelism * SPLITS_PER_SUBTASK).map(([start, end]) => ({
    id: `tokens (${start}, ${end}]`,
    data: {
      ...shared,
      cql: `${cql} WHERE ${token} > ${start} AND ${token} <= ${end}`,
      routing: { keyspace: wholeTable.keyspace, token: String(end) },
    },
  }));
}

/**
 * Cuts the ring at each node's tokens, so that a range has one set of replicas, and into `pieces` equal parts.
 * No key has the smallest token, so starting after it loses nothing and no range has to wrap.
 */
export function divideRing(nodeTokens: readonly bigint[], pieces: number): TokenRange[] {
  const evenCut = (_: unknown, index: number): bigint =>
    MIN_TOKEN + ((MAX_TOKEN - MIN_TOKEN) * BigInt(index)) / BigInt(pieces);
  const cuts = [...new Set([...Array.from({ length: pieces + 1 }, evenCut), ...nodeTokens])].sort(ascending);
  return cuts.slice(1).map((end, index) => [cuts[index] as bigint, end]);
}
