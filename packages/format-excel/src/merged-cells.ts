// A cell that is merged over several rows shows its value in all of them, but only the first row stores it.

import type { Cell } from "./cells.ts";
import type { SheetPart, SheetRow } from "./workbook.ts";
import { columnOf } from "./workbook.ts";

const MERGE = /<(?:\w+:)?mergeCell\s[^>]*?ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)["']/g;
const LONGEST_TAG = 200;

/** By the number of a range's first row: its column, and its last row. */
export type Merges = ReadonlyMap<number, readonly { readonly column: number; readonly last: number }[]>;

/** The ranges follow all rows. Searching the text for them takes far less time than parsing it. */
export async function findMerges({ part }: SheetPart): Promise<Merges> {
  const merges = new Map<number, { column: number; last: number }[]>();
  let text = "";
  for await (const chunk of part.read()) {
    // A tag that is in both pieces is found twice, which does no harm.
    text = text.slice(-LONGEST_TAG) + chunk.toString("latin1");
    for (const [, letters, first, last] of text.includes("mergeCell") ? text.matchAll(MERGE) : []) {
      const range = { column: columnOf(letters) as number, last: Number(last) };
      if (last !== first) merges.set(Number(first), [...(merges.get(Number(first)) ?? []), range]);
    }
  }
  return merges;
}

export async function* withMerged(groups: AsyncIterable<SheetRow[]>, merges: Merges): AsyncGenerator<SheetRow[]> {
  let open: { readonly column: number; readonly last: number; readonly cell: Cell | undefined }[] = [];
  for await (const rows of groups) {
    yield rows.map(({ number, cells: own }) => {
      const cells = own.slice();
      open = open.filter(({ last }) => last >= number);
      for (const { column, cell } of open) if (cell) cells[column] = cell;
      for (const range of merges.get(number) ?? []) open.push({ ...range, cell: own[range.column] });
      return { number, cells };
    });
  }
}
