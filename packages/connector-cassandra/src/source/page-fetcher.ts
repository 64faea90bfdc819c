import type { Session } from "../cluster/session.ts";
import { explainReadFailure, isOverload, isReadFailure } from "../protocol/errors.ts";
import { type ConsistencyLevel, queryFrame } from "../protocol/frames.ts";
import type { Page, Routing } from "../protocol/transport.ts";
import { isOversized, type PageSizer } from "./page-size.ts";

/** Reads the pages of one table, in the sizes that a `PageSizer` chooses. */
export class PageFetcher {
  constructor(
    private readonly session: Session,
    private readonly level: ConsistencyLevel,
    readonly sizer: PageSizer,
  ) {}

  /** Makes one attempt. Run it with a `Retrier`. */
  async fetch(cql: string, routing: Routing, pageState?: string): Promise<Page> {
    const { sizer } = this;
    const fetchSize = sizer.rows;
    const fetchAgain = (): Promise<Page> => this.fetch(cql, routing, pageState);
    try {
      const page = await this.session.transport.query(queryFrame(cql, this.level, fetchSize, pageState), routing);
      sizer.notePage(page.rowCount, page.cells.length);
      // Reads again only with a smaller size. Otherwise a query that the server does not page would loop for ever.
      const canShrink = sizer.rows < fetchSize;
      return canShrink && isOversized(page.rowCount, page.cells.length) ? fetchAgain() : page;
    } catch (error) {
      if (isOverload(error)) sizer.shrink();
      if (!isReadFailure(error)) throw error;
      if (sizer.shrink()) return fetchAgain();
      throw explainReadFailure(error);
    }
  }
}

/** A query without a LIMIT stops after this many rows, and the server gives no sign that rows are missing. */
export const IMPLICIT_LIMIT = 2 ** 31 - 1;
