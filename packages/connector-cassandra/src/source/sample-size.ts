import type { Context, SizeEstimate } from "@outfall/connector-api";
import { INTEGER_RANGES } from "@outfall/connector-api/values";
import { type CatalogTable, tokenExpression } from "../cluster/catalog.ts";
import { Retrier } from "../cluster/retry.ts";
import type { Session } from "../cluster/session.ts";
import { quoteName } from "../codecs/names.ts";
import { hasMurmur3Tokens } from "../protocol/driver-patches.ts";
import { type Filter, whereClause } from "./filter.ts";
import { PageFetcher } from "./page-fetcher.ts";
import { PageSizer } from "./page-size.ts";
import { RowCursor } from "./row-cursor.ts";

const ENOUGH = { partitions: 1000, rows: 50_000, bytes: 16 * 1024 * 1024 };
/** With fewer partitions, the sample says too little about the rest of the table. */
const MIN_PARTITIONS = 10;
const TOKEN_BYTES = 8;

/**
 * Reads a table's first rows, and scales their number and size by the share of the token ring that they cover. The
 * bytes are those of the values, without compression or replicas.
 */
export async function sampleSize(
  session: Session,
  table: CatalogTable,
  filter: Filter | undefined,
  context: Context,
): Promise<SizeEstimate> {
  const selection = [tokenExpression(table), ...table.columns.map(({ name }) => quoteName(name))];
  const cql = `SELECT ${selection.join(", ")} FROM ${table.qualifiedName}${whereClause(table, undefined, filter)}`;
  const fetcher = new PageFetcher(session, "LOCAL_ONE", new PageSizer(ENOUGH.partitions));
  const stopped = new AbortController();
  const signal = AbortSignal.any([context.signal, stopped.signal]);
  const retrier = new Retrier(`Sampling ${table.displayName}`, { ...context, signal });
  const cursor = new RowCursor((pageState) => retrier.run(() => fetcher.fetch(cql, {}, pageState)));
  const tableId = table.displayName;
  let [partitions, rows, bytes] = [0, 0, 0];
  let token: bigint | undefined;
  for (; partitions < ENOUGH.partitions && rows < ENOUGH.rows && bytes < ENOUGH.bytes; cursor.advance()) {
    if (cursor.needsPage) await cursor.turnPage();
    if (!cursor.hasRow) return { tableId, rows, bytes, precision: "exact" };
    if (cursor.token !== token) partitions++;
    token = cursor.token;
    rows++;
    bytes += cursor.end - cursor.start - TOKEN_BYTES - 4 * selection.length;
  }
  stopped.abort();
  const canScale = partitions >= MIN_PARTITIONS && hasMurmur3Tokens(session.client) && (filter?.isSplittable ?? true);
  if (!canScale) return { tableId, rows, bytes, precision: "at-least" };
  const share = (Number(token) - Number(INTEGER_RANGES.bigint.min)) / 2 ** 64;
  return { tableId, rows: Math.round(rows / share), bytes: Math.round(bytes / share), precision: "about" };
}
