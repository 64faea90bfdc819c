import { endianness } from "node:os";
import { type ByteRows, ByteWriter } from "@outfall/connector-api/bytes";
import type { Target } from "../../cells/target.ts";
import { MAX_ATTEMPTS } from "../../cluster/retry.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import type { Statement } from "../plan/statements.ts";
import { ByteCell } from "./byte-cells.ts";
import { type ByteEncoder, bindTtl, type OnRow } from "./encoder.ts";
import type { CellWriter, Kernel } from "./kernel.ts";
import * as layout from "./kernel-layout.ts";
import { ROW_OVERHEAD } from "./mutation-size.ts";
import { reserveTimestamps } from "./write-clock.ts";

/** The limits of one call to the kernel. They keep its output in the processor's cache. */
const MAX_RUN_ROWS = 1024;
const MAX_RUN_BYTES = 128 * 1024;

/** The types whose text the kernel parses, with the method and the width of each. */
const PARSED: Readonly<Record<string, readonly [number, number]>> = {
  tinyint: [layout.INTEGER, 1],
  smallint: [layout.INTEGER, 2],
  int: [layout.INTEGER, 4],
  bigint: [layout.INTEGER, 8],
  counter: [layout.INTEGER, 8],
  float: [layout.REAL, 4],
  double: [layout.REAL, 8],
  uuid: [layout.UUID, 16],
};

/**
 * Encodes rows whose write time comes from the clock, to the same bytes as `clockEncoder`. The WebAssembly kernel copies
 * cells, parses numbers and UUIDs, and computes tokens. It calls back for all other cells.
 */
export class KernelEncoder implements ByteEncoder {
  /** The write time, which is filled in for each row, and the TTL. Empty for counters. */
  private readonly tail = new ByteWriter();
  private readonly rowOverhead: number;
  private rows!: ByteRows;
  private cells: readonly ByteCell[] = [];
  /** The kernel's generation when it got `rows`, and the addresses of its output since then. */
  private loaded = { generation: -1, output: 0, results: 0 };
  /** The last row for which the kernel called back, and the count of truncated values before that row. */
  private lastRow = -1;
  private truncatedBefore = 0;
  /** Reused, so that no row allocates. */
  private readonly placed = { start: 0, end: 0, statements: 1, timeAt: -1, size: 0, token: Number.NaN };

  /** `statement` writes all of the target's columns. */
  constructor(
    private readonly kernel: Kernel,
    private readonly target: Target,
    private readonly statement: Statement,
    private readonly limits: ServerLimits,
    private readonly hasTimePerAttempt: boolean,
  ) {
    this.rowOverhead = (target.columns.some(({ role }) => role === "static") ? 2 : 1) * ROW_OVERHEAD;
    if (statement.timing === "never") return;
    this.tail.int32(8);
    this.tail.int64(0n);
    bindTtl(this.tail, target.timing.ttl.of([]));
  }

  open(rows: ByteRows): void {
    this.rows = rows;
    this.cells = ByteCell.allOf(this.statement.parameters, this.target, rows);
    this.load();
  }

  encode(out: ByteWriter, first: number, end: number, wantedBytes: number, onRow: OnRow): number {
    const { kernel } = this;
    // Another writer may have used the kernel while this one was sending.
    if (kernel.generation !== this.loaded.generation) this.load();
    this.lastRow = -1;
    const runEnd = Math.min(end, first + MAX_RUN_ROWS);
    const count = kernel.encodeRows(first, runEnd, Math.min(wantedBytes, MAX_RUN_BYTES), this.writeCell);
    // The general path will count the truncated values of the row that the kernel gave up.
    if (this.lastRow === first + count) this.target.truncation.count = this.truncatedBefore;
    if (count === 0) return 0;

    const { output } = this.loaded;
    const start = out.length;
    out.bytes(kernel.bytes.subarray(output, output + this.endOfRow(count - 1)));
    this.placeRows(out, start, first, count, onRow);
    return count;
  }

  /** The offset in the kernel's output at which a row of the last run ends. */
  private endOfRow(row: number): number {
    return this.kernel.view.getInt32(this.loaded.results + row * layout.RESULT_BYTES + layout.END, true);
  }

  /** Gives each row its write time, and reports it. */
  private placeRows(out: ByteWriter, start: number, first: number, count: number, onRow: OnRow): void {
    const { placed, tail } = this;
    const { view } = this.kernel;
    const fixedSize = this.rowOverhead - this.statement.head.length - tail.length;
    const timestamps = this.hasTimePerAttempt ? MAX_ATTEMPTS : 1;
    placed.end = start;
    for (let row = 0, result = this.loaded.results; row < count; row++, result += layout.RESULT_BYTES) {
      placed.start = placed.end;
      placed.end = start + this.endOfRow(row);
      placed.size = fixedSize + placed.end - placed.start + view.getInt32(result + layout.ADDED, true);
      placed.token = view.getFloat64(result + layout.TOKEN, true);
      if (tail.length > 0) {
        placed.timeAt = placed.end - tail.length + 4;
        out.length = placed.timeAt;
        out.safeInt64(reserveTimestamps(timestamps));
      }
      onRow(placed, first + row);
    }
    out.length = placed.end;
  }

  private readonly writeCell: CellWriter = (out, column, row) => {
    if (row !== this.lastRow) this.truncatedBefore = this.target.truncation.count;
    this.lastRow = row;
    return (this.cells[column] as ByteCell).write(out, 2 * row * this.rows.width);
  };

  private load(): void {
    const { kernel, rows, cells, tail } = this;
    const { head } = this.statement;
    // Only odd values grow more than this when they are encoded. Their rows take the general path.
    const maxRowBytes = Math.min(this.limits.mutationBytes, 2 * rows.buffer.length + MAX_RUN_BYTES);
    const generation = kernel.clear();
    const settings = {
      columns: kernel.add(describe(cells)),
      columnCount: cells.length,
      head: kernel.add(head),
      headLength: head.length,
      tail: kernel.add(tail.buffer.subarray(0, tail.length)),
      tailLength: tail.length,
      source: kernel.add(rows.buffer),
      offsets: kernel.add(littleEndian(rows.offsets.subarray(0, 2 * rows.count * rows.width))),
      width: rows.width,
      results: kernel.reserve(MAX_RUN_ROWS * layout.RESULT_BYTES),
      output: kernel.reserve(MAX_RUN_BYTES + maxRowBytes + layout.SLACK_BYTES),
      maxRowBytes,
    };
    kernel.set(settings);
    this.loaded = { generation, output: settings.output, results: settings.results };
  }
}

function describe(cells: readonly ByteCell[]): Buffer {
  const columns = Buffer.alloc(cells.length * layout.COLUMN_BYTES);
  for (const [index, cell] of cells.entries()) {
    const set = (field: number, value: number): number =>
      columns.writeInt32LE(value, index * layout.COLUMN_BYTES + field);
    const [method, width] = PARSED[cell.parsedAs ?? ""] ?? [cell.isPlainCopy ? layout.COPY : layout.BY_HOST, 0];
    set(layout.METHOD, method);
    set(layout.WIDTH, width);
    set(layout.CELL, cell.input.cell);
    set(layout.ROLE, cell.isPartitionKey ? layout.PARTITION_KEY : cell.isKey ? layout.CLUSTERING_KEY : layout.NOT_KEY);
    set(layout.OVERHEAD, cell.overhead);
  }
  return columns;
}

/** WebAssembly is little-endian on every processor. */
function littleEndian(numbers: Int32Array): Buffer {
  const bytes = Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return endianness() === "LE" ? bytes : Buffer.from(bytes).swap32();
}
