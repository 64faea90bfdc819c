import {
  type CellTimes,
  ConnectorError,
  isValueError,
  type Logger,
  type Row,
  type RowBatch,
  type Value,
} from "@outfall/connector-api";
import { timesReader } from "../cells/write-times.ts";
import { CellReader, compileDecoder, type Decoder } from "../codecs/decode.ts";
import { fromDriverType } from "../protocol/column-types.ts";
import type { Page } from "../protocol/transport.ts";
import type { Query } from "./query.ts";
import { valueColumns } from "./schema.ts";

export type PageDecoder = (page: Page, splitId: string) => RowBatch;

/** Compiles a decoder for all pages of one table. Every page has the same columns as the first. */
export function compilePageDecoder(first: Page, query: Query, tableId: string, logger: Logger): PageDecoder {
  const decoders = valueColumns(first, query).map(({ name, type }) => {
    let hasWarned = false;
    return compileDecoder(fromDriverType(type), () => {
      if (!hasWarned) logger.warn(`Column "${name}" of ${tableId} has zero-byte values, which are read as null.`);
      hasWarned = true;
    });
  });
  const timeReaders = query.times?.columns.map((column) => ({ name: column.nameInResult, read: timesReader(column) }));

  return (page, splitId) => {
    const cells = new CellReader(page.cells, 0);
    const rows: Row[] = [];
    const timed = (timeReaders ?? []).map((reader) => ({ ...reader, times: [] as CellTimes[] }));
    let column = 0;
    try {
      while (rows.length < page.rowCount) {
        const row = new Array<Value>(decoders.length);
        for (column = 0; column < decoders.length; column++) row[column] = cells.next(decoders[column] as Decoder);
        rows.push(row);
        for (const { read, times } of timed) times.push(read(cells, page.readAt));
      }
    } catch (cause) {
      if (!isValueError(cause)) throw cause;
      const place = `Column "${page.columns[column]?.name}" of ${tableId} (${splitId})`;
      const advice = "Correct the value, or leave the column out.";
      throw new ConnectorError(`${place} cannot be read: ${cause.message}. ${advice}`, { cause });
    }
    return timeReaders ? { rows, writeTimes: new Map(timed.map(({ name, times }) => [name, times])) } : { rows };
  };
}
