import type { Rejection, RowBatch, RowKind } from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { readLine } from "./copy-text.ts";
import type { Fault, LineWriter } from "./row-encoder.ts";

const INITIAL_BYTES = 16 * 1024;

/** One row, or the two halves of an update. It is applied or rejected as a whole. */
export interface Change {
  readonly kind: Exclude<RowKind, "UPDATE_BEFORE">;
  readonly cells: readonly (string | null)[];
  /** The cells of the UPDATE_BEFORE, if there is one. */
  readonly before?: readonly (string | null)[];
  /** Present if some cells are unset. `cells` has null for those. */
  readonly unset?: readonly boolean[];
  readonly batch: RowBatch;
  readonly index: number;
}

/** Rows as COPY text. That is also the most compact form in which to keep them for single statements. */
export class RowBuffer {
  hasOnlyInserts = true;
  private readonly out = new ByteWriter(INITIAL_BYTES);
  private readonly batches: RowBatch[] = [];
  private readonly indexes: number[] = [];
  /** By the number of the row in this buffer. */
  private readonly unset = new Map<number, boolean[]>();

  get count(): number {
    return this.indexes.length;
  }

  get size(): number {
    return this.out.length;
  }

  get text(): Buffer {
    return this.out.buffer.subarray(0, this.out.length);
  }

  /** Adds the row at `index`, and with `isPair` the other half of its update. For a bad row it adds nothing, and returns why. */
  add(batch: RowBatch, index: number, isPair: boolean, writeLine: LineWriter): Omit<Rejection, "batch"> | undefined {
    const { out } = this;
    const kind = batch.kinds?.[index] ?? "INSERT";
    const count = isPair ? 2 : 1;
    const start = out.length;
    for (let half = index; half < index + count; half++) {
      const fault = kind === "UPDATE_BEFORE" && !isPair ? UNPAIRED : writeLine.write(out, half);
      if (!fault) continue;
      out.length = start;
      return { index: half, ...fault };
    }
    for (let half = index; half < index + count; half++) {
      this.batches.push(batch);
      this.indexes.push(half);
    }
    const unset = writeLine.unsetIn(index + count - 1);
    if (unset) this.unset.set(this.count - 1, unset);
    this.hasOnlyInserts &&= kind === "INSERT";
    return undefined;
  }

  toChanges(): Change[] {
    const lines = this.text.toString().split("\n");
    const changes: Change[] = [];
    let before: Change["before"];
    for (const [row, batch] of this.batches.entries()) {
      const index = this.indexes[row] as number;
      const kind = batch.kinds?.[index] ?? "INSERT";
      const cells = readLine(lines[row] as string);
      if (kind !== "UPDATE_BEFORE") changes.push({ kind, cells, before, unset: this.unset.get(row), batch, index });
      before = kind === "UPDATE_BEFORE" ? cells : undefined;
    }
    return changes;
  }

  clear(): void {
    this.out.length = 0;
    this.batches.length = 0;
    this.indexes.length = 0;
    this.unset.clear();
    this.hasOnlyInserts = true;
  }
}

const UNPAIRED: Fault = { reason: "an UPDATE_BEFORE is not followed by its UPDATE_AFTER" };
