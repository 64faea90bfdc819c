import { setImmediate as nextTurn } from "node:timers/promises";
import {
  ConnectorError,
  type SourceEvent,
  type SourceReader,
  type Split,
  type TaskContext,
} from "@outfall/connector-api";
import { CONSISTENCY_LEVELS } from "../connection/config.ts";
import { type Page, readPage } from "../connection/driver-internals.ts";
import { isOverload, markTransient } from "../connection/failures.ts";
import { Retrier } from "../connection/retry.ts";
import type { Session } from "../connection/session.ts";
import type { CassandraSourceOptions } from "./config.ts";
import { compilePageDecoder, type PageDecoder } from "./page-decoder.ts";
import { type Query, resolveQuery } from "./query.ts";
import { digestColumns } from "./schema.ts";
import { type CassandraSplit, statementFor } from "./splits.ts";

// The server limits a page by rows, not bytes. So pages start small, and grow until they reach the target size.
const FIRST_PAGE_ROWS = 8;
const MAX_PAGE_ROWS = 5000;
const MAX_PAGE_GROWTH = 4;
const TARGET_PAGE_BYTES = 1024 * 1024;
/** After a timeout pages are half as long, and each that arrives lets the next be this much longer. */
const RECOVERY = 1.02;

/** The server's paging state, or null after the last page. */
export type CassandraPosition = string | null;

/** What the reader knows of the table that it is reading. */
interface Scan {
  readonly tableId: string;
  readonly query: Query;
  pageRows: number;
  maxPageRows: number;
  decode?: PageDecoder;
}

export class CassandraReader implements SourceReader<CassandraSplit, CassandraPosition> {
  private scan: Scan | undefined;

  constructor(
    private readonly session: Session,
    private readonly options: CassandraSourceOptions,
    private readonly context: TaskContext,
  ) {}

  async *read(split: Split<CassandraSplit>, from?: CassandraPosition): AsyncGenerator<SourceEvent<CassandraPosition>> {
    if (from === null) return;
    const { tableId, columnsDigest } = split.data;
    const { logger } = this.context;
    const scan = await this.scanOf(split.data);
    const stopped = new AbortController();
    const signal = AbortSignal.any([this.context.signal, stopped.signal]);
    const retrier = new Retrier(`Reading ${tableId} (${split.id})`, { ...this.context, signal });
    const fetch = (pageState?: string): Promise<Page> => retrier.run(() => this.fetch(scan, split.data, pageState));
    try {
      for (let next: Promise<Page> | undefined = fetch(from); next; ) {
        const page: Page = await next;
        if (digestColumns(page) !== columnsDigest) {
          throw new ConnectorError(`The columns of ${tableId} changed while it was being read. Start the job anew.`);
        }
        adaptPageSize(scan, page);
        // The server reads the next page while this one is written. Its error is thrown by the await above, and
        // matters to nobody if the reading stops first.
        next = page.pageState === undefined ? undefined : fetch(page.pageState);
        next?.catch(() => {});
        // The driver sends only when this thread pauses, which a sink with room for the page would not make it do.
        await nextTurn();
        scan.decode ??= compilePageDecoder(page, scan.query, tableId, logger);
        // An empty page, as among many tombstones, still moves the position.
        if (page.rowCount > 0 || next) {
          yield { type: "rows", tableId, batch: scan.decode(page, split.id), position: page.pageState ?? null };
        }
      }
    } finally {
      stopped.abort();
    }
  }

  close(): Promise<void> {
    return this.session.close();
  }

  private async scanOf({ tableId, table }: CassandraSplit): Promise<Scan> {
    if (this.scan?.tableId === tableId) return this.scan;
    const query = await resolveQuery(this.session, this.options, table).catch((error: unknown) => {
      throw markTransient(error);
    });
    this.scan = { tableId, query, pageRows: FIRST_PAGE_ROWS, maxPageRows: MAX_PAGE_ROWS };
    return this.scan;
  }

  private async fetch(scan: Scan, { range }: CassandraSplit, pageState: string | undefined): Promise<Page> {
    const { client } = this.session;
    try {
      return await readPage(client, statementFor(scan.query, range), {
        pageState,
        fetchSize: scan.pageRows,
        consistency: CONSISTENCY_LEVELS[this.options.consistency_level],
        keyspace: scan.query.wholeTable?.keyspace,
        routingKey: range && client.metadata.newToken(range[1]),
      });
    } catch (error) {
      if (isOverload(error)) {
        scan.pageRows = Math.ceil(scan.pageRows / 2);
        scan.maxPageRows = scan.pageRows;
      }
      throw error;
    }
  }
}

function adaptPageSize(scan: Scan, { rowCount, cells }: Page): void {
  if (rowCount === 0) return;
  const fitting = Math.ceil(TARGET_PAGE_BYTES / (cells.length / rowCount));
  scan.maxPageRows = Math.min(MAX_PAGE_ROWS, Math.ceil(scan.maxPageRows * RECOVERY));
  scan.pageRows = Math.min(fitting, scan.maxPageRows, Math.max(scan.pageRows, rowCount * MAX_PAGE_GROWTH));
}
