import { crc32 } from "node:zlib";
import { ConnectorError, type RowsEvent } from "@outfall/connector-api";
import { isReadAsBinary, outputText } from "../codecs/from-binary.ts";
import { listOf, quoteName } from "../codecs/names.ts";
import type { PgColumn } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import { copyOut } from "../server/protocol.ts";
import { ChunkDecoder } from "./chunk-decoder.ts";
import { chunkCollector, cutChunk } from "./row-chunk.ts";

/** Stored in checkpoints. */
export interface ScanPosition {
  /** How many rows were read. */
  readonly rows: number;
  /** For a scan with a key: the last row's key, as text. */
  readonly key?: readonly string[];
  /** The CRC-32 of the rows that were read. Earlier releases did not store it for a scan with a key. */
  readonly checksum?: number;
}

/** Returns SQL for a value of the column's type. */
export type Bind = (column: PgColumn, text: string) => string;

export interface Scan {
  /** Names the rows in messages. */
  readonly name: string;
  readonly from: string;
  readonly columns: readonly PgColumn[];
  /** If there is a key, the rows are read in its order. */
  readonly key: readonly PgColumn[];
  /** True if the rows depend on the user's SQL, which must mean what it means in psql. */
  readonly keepsTimeZone?: boolean;
  conditions?(bind: Bind): string[];
  readonly maxBatchRows?: number;
  /** The error if a scan without a key finds that the earlier rows have changed. By default it rules out a resume. */
  changedError?(name: string): Error;
}

export type ScanEvent = Pick<RowsEvent, "batch" | "badRecords" | "inputBytes"> & { readonly position: ScanPosition };

/**
 * Streams the rows after `start`. With a key, the scan continues after the last key. Without one, it reads the earlier
 * rows again and checks that they are the same. If the caller stops early, it must close the connection.
 */
export async function* scanRows(connection: Connection, scan: Scan, start?: ScanPosition): AsyncGenerator<ScanEvent> {
  const { name, columns, key, changedError = changedRows } = scan;
  const decoder = new ChunkDecoder(columns);
  const statement = await bindStatement(connection, scan, start?.key);
  let rows = start?.rows ?? 0;
  let checksum = start && key.length > 0 ? start.checksum : 0;
  let toSkip = key.length > 0 ? 0 : rows;
  for await (let chunk of copyOut(connection, statement, chunkCollector(scan.maxBatchRows || Infinity)).items) {
    if (toSkip > 0) {
      const [skipped, rest] = cutChunk(chunk, columns.length, Math.min(toSkip, chunk.count));
      checksum = crc32(skipped.buffer, checksum);
      toSkip -= skipped.count;
      if (toSkip === 0 && checksum !== start?.checksum) throw changedError(name);
      if (rest.count === 0) continue;
      chunk = rest;
    }
    const located = decoder.locate(chunk);
    const event = decoder.toEvent(located, name, rows + 1);
    rows += chunk.count;
    if (checksum !== undefined) checksum = crc32(chunk.buffer, checksum);
    yield { ...event, position: { rows, checksum, ...(key.length > 0 && { key: decoder.lastValues(located, key) }) } };
  }
  if (toSkip > 0) throw changedError(name);
}

/** Whether the part that was read still has the same rows. If so, it and the rest are of one moment. */
export async function hasSameRows(connection: Connection, scan: Scan, position: ScanPosition): Promise<boolean> {
  const { key: last, checksum } = position;
  if (!last || checksum === undefined) return true;
  const conditions = (bind: Bind): string[] => [...(scan.conditions?.(bind) ?? []), compareKey(scan, "<=", last, bind)];
  let now: ScanPosition | undefined;
  for await (const event of scanRows(connection, { ...scan, conditions, maxBatchRows: 0 })) now = event.position;
  return now?.rows === position.rows && now.checksum === checksum;
}

function compareKey({ key }: Scan, operator: string, values: readonly string[], bind: Bind): string {
  // Earlier releases stored an instant without its offset.
  const bound = key.map((column, index) =>
    column.type.name === "timestamptz"
      ? `${bind({ ...column, type: { ...column.type, sql: "timestamp" } }, values[index] as string)} AT TIME ZONE 'UTC'`
      : bind(column, values[index] as string),
  );
  return `(${listOf(key)}) ${operator} (${bound})`;
}

/** COPY takes no parameters. So the values are bound to settings of the open transaction, which the statement then reads. */
async function bindStatement(
  connection: Connection,
  scan: Scan,
  after: readonly string[] | undefined,
): Promise<string> {
  const { from, columns, key } = scan;
  const values: string[] = [];
  const bind: Bind = ({ type }, text) => `current_setting('outfall.value${values.push(text)}')::${type.sql}`;
  const conditions = scan.conditions?.(bind) ?? [];
  if (after) conditions.push(compareKey(scan, ">", after, bind));
  await connection.query(`SET LOCAL TimeZone TO ${scan.keepsTimeZone ? "DEFAULT" : "'UTC'"}`);
  if (values.length > 0) {
    await connection.query(
      "SELECT set_config('outfall.value' || place, text, true) FROM unnest($1::text[]) WITH ORDINALITY AS given (text, place)",
      [values],
    );
  }
  const selected = columns.map(({ name, type }) =>
    isReadAsBinary(type) ? quoteName(name) : outputText(quoteName(name)),
  );
  const where = conditions.length > 0 ? ` WHERE ${conditions.join(" AND ")}` : "";
  const order = key.length > 0 ? ` ORDER BY ${key.map(({ name }) => `input.${quoteName(name)}`)}` : "";
  return `COPY (SELECT ${selected.join(", ")} FROM ${from}${where}${order}) TO STDOUT (FORMAT binary)`;
}

function changedRows(name: string): ConnectorError {
  const cause = `The rows of ${name} that were already read have changed, or now come in another order.`;
  const advice =
    "Run the job again without --resume. A table with a primary key, given as table_path, can always be resumed.";
  return new ConnectorError(`${cause} ${advice}`, { resumable: false });
}
