import {
  ConnectorError,
  isValueError,
  type Row,
  type SourceEvent,
  type SourceReader,
  type Split,
  type TaskContext,
  type Value,
} from "@outfall/connector-api";
import { CONSISTENCY_LEVELS } from "../connection/config.ts";
import { type Page, readPage } from "../connection/driver-internals.ts";
import { Retrier } from "../connection/retry.ts";
import type { Session } from "../connection/session.ts";
import { CellReader, compileDecoder, type Decoder } from "../types/decode.ts";
import { fromDriverType } from "../types/from-driver.ts";
import type { CassandraSourceOptions } from "./config.ts";
import { digestColumns } from "./schema.ts";
import type { CassandraSplit } from "./splits.ts";

// The server limits a page by rows, not bytes. So pages start small, and grow until they reach the target size.
const FIRST_PAGE_ROWS = 8;
const MAX_PAGE_ROWS = 5000;
const MAX_PAGE_GROWTH = 4;
const TARGET_PAGE_BYTES = 1024 * 1024;

/** The server's paging state, or null after the last page. */
export type CassandraPosition = string | null;

export class CassandraReader implements SourceReader<CassandraSplit, CassandraPosition> {
  private pageRows = FIRST_PAGE_ROWS;
  private decoders: readonly Decoder[] | undefined;

  constructor(
    private readonly session: Session,
    private readonly options: CassandraSourceOptions,
    private readonly context: TaskContext,
  ) {}

  async *read(split: Split<CassandraSplit>, from?: CassandraPosition): AsyncGenerator<SourceEvent<CassandraPosition>> {
    if (from === null) return;
    const stopped = new AbortController();
    const signal = AbortSignal.any([this.context.signal, stopped.signal]);
    const retrier = new Retrier(`Reading ${split.data.tableId} (${split.id})`, { logger: this.context.logger, signal });
    const fetch = (pageState?: string): Promise<Page> => retrier.run(() => this.fetch(split.data, pageState));
    try {
      for (let next: Promise<Page> | undefined = fetch(from); next; ) {
        const page: Page = await next;
        this.adaptPageSize(page);
        // The server reads the next page while this one is written. Its error is thrown by the await above, and
        // matters to nobody if the reading stops first.
        next = page.pageState === undefined ? undefined : fetch(page.pageState);
        next?.catch(() => {});
        const batch = { rows: this.decode(page, split) };
        if (page.rowCount > 0) {
          yield { type: "rows", tableId: split.data.tableId, batch, position: page.pageState ?? null };
        }
      }
    } finally {
      stopped.abort();
    }
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private fetch({ cql, routing }: CassandraSplit, pageState: string | undefined): Promise<Page> {
    const { client } = this.session;
    return readPage(client, cql, {
      pageState,
      fetchSize: this.pageRows,
      consistency: CONSISTENCY_LEVELS[this.options.consistency_level],
      keyspace: routing?.keyspace,
      routingKey: routing && client.metadata.newToken(routing.token),
    });
  }

  private adaptPageSize({ rowCount, cells }: Page): void {
    if (rowCount === 0) return;
    const fitting = Math.ceil(TARGET_PAGE_BYTES / (cells.length / rowCount));
    this.pageRows = Math.min(fitting, MAX_PAGE_ROWS, Math.max(this.pageRows, rowCount * MAX_PAGE_GROWTH));
  }

  private decode(page: Page, split: Split<CassandraSplit>): Row[] {
    const decoders = this.decodersFor(page, split.data);
    const cells = new CellReader(page.cells, 0);
    const rows: Row[] = [];
    let column = 0;
    try {
      while (rows.length < page.rowCount) {
        const row = new Array<Value>(decoders.length);
        for (column = 0; column < decoders.length; column++) row[column] = cells.next(decoders[column] as Decoder);
        rows.push(row);
      }
      return rows;
    } catch (cause) {
      if (!isValueError(cause)) throw cause;
      const place = `Column "${page.columns[column]?.name}" of ${split.data.tableId} (${split.id})`;
      throw new ConnectorError(`${place} cannot be read: ${cause.message}. Correct it, or leave the column out.`, {
        cause,
      });
    }
  }

  private decodersFor(page: Page, { tableId, columnsDigest }: CassandraSplit): readonly Decoder[] {
    if (digestColumns(page) !== columnsDigest) {
      throw new ConnectorError(`The columns of ${tableId} changed while it was being read. Start the job anew.`);
    }
    this.decoders ??= page.columns.map(({ name, type }) => {
      let hasWarned = false;
      return compileDecoder(fromDriverType(type), () => {
        if (!hasWarned) {
          this.context.logger.warn(`Column "${name}" of ${tableId} has values of no bytes; they are read as null.`);
        }
        hasWarned = true;
      });
    });
    return this.decoders;
  }
}
