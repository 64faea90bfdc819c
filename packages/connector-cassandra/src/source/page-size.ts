// The server limits a page by rows, not bytes, and builds the whole page in memory. Large rows may follow small rows,
// so sizing a page by the previous page alone could exhaust a node's heap. Rows in random order are the exception:
// the rows read so far are then a fair sample, so a page of that many rows holds only a few unusually large ones.

const TARGET_PAGE_BYTES = 1024 * 1024;
const OVERSIZED_PAGE_BYTES = 16 * TARGET_PAGE_BYTES;
const FIRST_PAGE_ROWS = 8;
const MAX_GROWTH = 4;
/** A page of this many rows is safe even if each row has a megabyte. */
const SAFE_PAGE_ROWS = 32;
/** Above `SAFE_PAGE_ROWS`, a page gets one more row for each 500 rows that are known to be small. */
const KNOWN_ROWS_PER_PAGE_ROW = 500;
/** A timeout or a failed read halves the page size. Each page that arrives then raises the size by this factor. */
const RECOVERY = 1.02;

export interface RowEstimate {
  readonly rows: number;
  readonly meanBytes: number;
  /** True if each row is its own partition, so that the hash of its key decides its position. */
  readonly isRandomOrder?: boolean;
}

/** Chooses the number of rows in each page of one table. */
export class PageSizer {
  rows: number;
  private rowsRead = 0;
  /** The current upper limit on `rows`. Failed reads lower it. */
  private ceiling: number;

  /** `maxRows` is the option `page_size`. */
  constructor(
    readonly maxRows: number,
    private readonly estimate: RowEstimate = { rows: 0, meanBytes: 0 },
  ) {
    this.ceiling = maxRows;
    this.rows = Math.min(FIRST_PAGE_ROWS, this.limit);
  }

  notePage(rowCount: number, bytes: number): void {
    if (rowCount === 0) return;
    this.rowsRead += rowCount;
    this.ceiling = Math.min(this.maxRows, this.ceiling * RECOVERY);
    const fitting = Math.ceil(TARGET_PAGE_BYTES / (bytes / rowCount));
    this.rows = Math.min(fitting, this.limit, Math.max(this.rows, rowCount * MAX_GROWTH));
  }

  /** Halves the page size. Returns false if the size is already one row. */
  shrink(): boolean {
    const canShrink = this.rows > 1;
    this.rows = Math.ceil(this.rows / 2);
    this.ceiling = this.rows;
    return canShrink;
  }

  private get limit(): number {
    const { rows, meanBytes, isRandomOrder } = this.estimate;
    const sampled = isRandomOrder ? this.rowsRead : 0;
    const trusted = Math.max(SAFE_PAGE_ROWS, sampled, Math.max(this.rowsRead, rows) / KNOWN_ROWS_PER_PAGE_ROW);
    return Math.max(1, Math.floor(Math.min(this.ceiling, trusted, TARGET_PAGE_BYTES / meanBytes)));
  }
}

/**
 * Whether to discard a page and read it again as smaller pages. Decoding and writing a page copies it several times. A
 * page cannot be passed on in parts, because a run can resume only at the end of a page.
 */
export function isOversized(rowCount: number, bytes: number): boolean {
  return bytes > OVERSIZED_PAGE_BYTES && rowCount > FIRST_PAGE_ROWS;
}
