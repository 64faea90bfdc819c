import type { InputFacts } from "../core/input.ts";
import { LINE_FEED } from "../text/scanner.ts";

export const NO_EXTRAS = { name: "", extraColumns: [], extraValue: () => null } satisfies InputFacts;

/**
 * Consecutive messages of one partition. Their values are in one buffer, each followed by a line feed. An object for
 * each message would make the garbage collector reserve much more memory.
 */
export class Messages {
  readonly offsets: number[] = [];
  /** Where each value's line feed is. */
  private readonly ends: number[] = [];
  private readonly tombstones = new Set<number>();
  private buffer = Buffer.alloc(0);
  private length = 0;

  /** `source` is for error messages, such as "orders, partition 2". */
  constructor(
    readonly source: string,
    private readonly expectedBytes = 0,
  ) {}

  get bytes(): number {
    return this.length;
  }

  get lines(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  /** Copies a value. A tombstone has the `length` -1. */
  add(offset: number, bytes: Buffer, start: number, length: number): void {
    const end = this.length + Math.max(0, length);
    if (end >= this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(this.expectedBytes, 2 * end + 1));
      this.buffer.copy(larger, 0, 0, this.length);
      this.buffer = larger;
    }
    if (length < 0) this.tombstones.add(this.ends.length);
    else bytes.copy(this.buffer, this.length, start, start + length);
    this.buffer[end] = LINE_FEED;
    this.length = end + 1;
    this.ends.push(end);
    this.offsets.push(offset);
  }

  /** Null for a tombstone. */
  values(): (Buffer | null)[] {
    const { buffer, ends, tombstones } = this;
    return ends.map((end, index) => (tombstones.has(index) ? null : buffer.subarray((ends[index - 1] ?? -1) + 1, end)));
  }
}
