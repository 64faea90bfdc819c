import { setTimeout as sleep } from "node:timers/promises";
import type { Row, RowBatch, SourceEvent, SourceReader, Split, Value } from "@outfall/connector-api";
import { tableId } from "@outfall/connector-api";
import { fieldLiterals } from "@outfall/connector-api/options";
import { numbering } from "./auto-increment.ts";
import type { FakeTableOptions } from "./config.ts";
import { readGivenValue } from "./given-values.ts";
import { Random } from "./random.ts";
import { estimateRowBytes } from "./row-size.ts";
import type { FakeSplit } from "./splits.ts";
import { compileDraw } from "./values.ts";

const MAX_BATCH_ROWS = 1000;
const MAX_BATCH_BYTES = 1024 * 1024;

/** Makes the rows from `first` up to, but not including, `end`. The range must lie within one block. */
type MakeBatch = (first: number, end: number) => RowBatch;

/** A position is the number of the next row. */
export class FakeReader implements SourceReader<FakeSplit, number> {
  private hasRead = false;

  constructor(
    private readonly tables: readonly FakeTableOptions[],
    private readonly signal: AbortSignal,
  ) {}

  async *read({ data: split }: Split<FakeSplit>, position = split.firstRow): AsyncGenerator<SourceEvent<number>> {
    const options = this.tables[split.tableIndex] as FakeTableOptions;
    if (this.hasRead) await sleep(options["split.read-interval"], undefined, { signal: this.signal });
    this.hasRead = true;

    // All rows from `rows` go into one batch, which keeps an update's halves together. The job file limits their size.
    const blockSize =
      options.rows?.length ?? Math.min(MAX_BATCH_ROWS, Math.ceil(MAX_BATCH_BYTES / estimateRowBytes(options)));
    const makeBatch = options.rows ? fixedRows(options.rows, options) : generatedRows(options, split, blockSize);
    for (let first = position; first < split.endRow; ) {
      const end = Math.min(split.endRow, first - (first % blockSize) + blockSize);
      yield { type: "rows", tableId: tableId(options.schema), batch: makeBatch(first, end), position: end };
      first = end;
    }
  }
}

function fixedRows(given: NonNullable<FakeTableOptions["rows"]>, { schema }: FakeTableOptions): MakeBatch {
  return (first, end) => {
    const offset = first % given.length;
    const slice = given.slice(offset, offset + end - first);
    return {
      rows: slice.map(({ fields }) => fieldLiterals(schema.columns, fields).map((pair) => readGivenValue(...pair))),
      kinds: slice.map(({ kind }) => kind),
    };
  };
}

/** Each block has its own seed, so a row's values depend on the row's number and not on the splits. */
function generatedRows(options: FakeTableOptions, { seed, year }: FakeSplit, blockSize: number): MakeBatch {
  const columns = options.schema.columns.map((column): ((random: Random, row: number) => Value) => {
    const numbered = numbering(column, options);
    if (numbered) return (_, row) => numbered(row);
    if (column.defaultValue !== undefined) return () => readGivenValue(column, column.defaultValue);
    return compileDraw(column, options, year);
  });
  return (first, end) => {
    const blockStart = first - (first % blockSize);
    const random = new Random(`${seed}/${blockStart}`);
    const rows: Row[] = [];
    for (let row = blockStart; row < end; row++) rows.push(columns.map((valueFor) => valueFor(random, row)));
    return { rows: rows.slice(first - blockStart) };
  };
}
