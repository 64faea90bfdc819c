import type { Page } from "../protocol/transport.ts";
import type { PageSizer } from "./page-size.ts";

const ENOUGH_BYTES = 512 * 1024;
/** After this time no further page is requested, so that a slow query still shows its rows. */
const ENOUGH_MS = 100;

type Fetch = (pageState?: string) => Promise<Page>;

/**
 * Joins consecutive small pages into one, of at most `page_size` rows. Pages are small while little is known of a table's
 * rows, and the runner and the sinks would do their work for a batch thousands of times.
 */
export function joiningPages(fetch: Fetch, sizer: PageSizer): Fetch {
  return async (pageState) => {
    const stopAt = performance.now() + ENOUGH_MS;
    let page = await fetch(pageState);
    let { rowCount } = page;
    let bytes = page.cells.length;
    const parts = [page.cells];
    const hasRoom = (): boolean => bytes < ENOUGH_BYTES && rowCount + sizer.rows <= sizer.maxRows;
    while (page.pageState !== undefined && hasRoom() && performance.now() < stopAt) {
      page = await fetch(page.pageState);
      rowCount += page.rowCount;
      bytes += page.cells.length;
      parts.push(page.cells);
    }
    return parts.length === 1 ? page : { ...page, rowCount, cells: Buffer.concat(parts) };
  };
}
