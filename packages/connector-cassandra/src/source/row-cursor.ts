import { ConnectorError } from "@outfall/connector-api";
import type { Page } from "../protocol/transport.ts";
import { IMPLICIT_LIMIT } from "./page-fetcher.ts";

/** Steps through the undecoded rows of a query whose first column is the row's token. It fetches one page ahead. */
export class RowCursor {
  page!: Page;
  view!: DataView;
  /** Where the current row starts and ends in the page's cells. */
  start = 0;
  end = 0;
  /** The rows of this page that are left, including the current row. */
  private rowsLeft = 0;
  private rowsRead = 0;
  private next: Promise<Page> | undefined;

  constructor(private readonly fetch: (pageState?: string) => Promise<Page>) {
    this.request();
  }

  get hasRow(): boolean {
    return this.rowsLeft > 0;
  }

  /** If true, call `turnPage`. If this and `hasRow` are false, the query has ended. */
  get needsPage(): boolean {
    return this.rowsLeft === 0 && this.next !== undefined;
  }

  get token(): bigint {
    return this.view.getBigInt64(this.start + 4);
  }

  /** Skips empty pages. */
  async turnPage(): Promise<void> {
    while (this.next && this.rowsLeft === 0) {
      const page = await this.next;
      this.next = undefined;
      this.rowsRead += page.rowCount;
      if (page.pageState !== undefined) this.request(page.pageState);
      else if (this.rowsRead >= IMPLICIT_LIMIT) {
        const message = `Cassandra ends a query after ${IMPLICIT_LIMIT} rows. Use a higher "parallelism".`;
        throw new ConnectorError(message, { resumable: false });
      }
      this.page = page;
      this.view = new DataView(page.cells.buffer, page.cells.byteOffset, page.cells.length);
      this.rowsLeft = page.rowCount;
      this.end = 0;
    }
    if (this.hasRow) this.findRow();
  }

  advance(): void {
    if (--this.rowsLeft > 0) this.findRow();
  }

  private findRow(): void {
    const { view } = this;
    let at = this.end;
    this.start = at;
    for (let left = this.page.columns.length; left > 0; left--) at += 4 + Math.max(0, view.getInt32(at));
    this.end = at;
  }

  private request(pageState?: string): void {
    this.next = this.fetch(pageState);
    // `turnPage` throws the error. If reading stops first, the error does not matter.
    this.next.catch(() => {});
  }
}
