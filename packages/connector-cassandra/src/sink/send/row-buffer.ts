import type { RowBatch } from "@outfall/connector-api";
import type { PlacedRow, TracedRow } from "../encode/encoder.ts";

// The position of each field in a row's record.
const START = 0;
const END = 1;
const STATEMENTS = 2;
const TIME_AT = 3;
const SIZE = 4;
const BATCH = 5;
const INDEX = 6;
const FIELDS = 7;
const FIRST_CAPACITY = 64;

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const digitStarts = new Int32Array(DIGIT_MASK + 2);

/** The rows that wait to be sent. They are kept in typed arrays, because the garbage collector would copy objects. */
export class RowBuffer {
  count = 0;
  private tokens = new Float64Array(FIRST_CAPACITY);
  private records = new Int32Array(FIRST_CAPACITY * FIELDS);
  /** The working memory of `inTokenOrder`. */
  private sorting = new Int32Array(0);
  private readonly batches: RowBatch[] = [];

  add(row: PlacedRow, batch: RowBatch, index: number): void {
    if (this.count === this.tokens.length) this.grow();
    const { records, batches } = this;
    if (batches[batches.length - 1] !== batch) batches.push(batch);
    const at = this.count * FIELDS;
    records[at + START] = row.start;
    records[at + END] = row.end;
    records[at + STATEMENTS] = row.statements;
    records[at + TIME_AT] = row.timeAt;
    records[at + SIZE] = row.size;
    records[at + BATCH] = batches.length - 1;
    records[at + INDEX] = index;
    this.tokens[this.count++] = row.token;
  }

  tokenOf(row: number): number {
    return this.tokens[row] as number;
  }

  sizeOf(row: number): number {
    return this.records[row * FIELDS + SIZE] as number;
  }

  get(row: number): TracedRow {
    const { records } = this;
    const at = row * FIELDS;
    return {
      start: records[at + START] as number,
      end: records[at + END] as number,
      statements: records[at + STATEMENTS] as number,
      timeAt: records[at + TIME_AT] as number,
      size: records[at + SIZE] as number,
      token: this.tokenOf(row),
      batch: this.batches[records[at + BATCH] as number] as RowBatch,
      index: records[at + INDEX] as number,
    };
  }

  /**
   * The rows' indexes, valid until the next call. This is a stable radix sort by the first 32 bits of the token. In rare
   * cases two partitions have the same first bits. Their rows then interleave, which only costs extra requests.
   */
  inTokenOrder(): Int32Array {
    const { count, tokens } = this;
    if (this.sorting.length < 3 * count) this.sorting = new Int32Array(3 * tokens.length);
    const keys = this.sorting.subarray(0, count);
    let order = this.sorting.subarray(count, 2 * count);
    let next = this.sorting.subarray(2 * count, 3 * count);
    for (let row = 0; row < count; row++) {
      keys[row] = Math.floor((tokens[row] as number) / 2 ** 32) + 2 ** 31;
      order[row] = row;
    }
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      sortByDigit(keys, shift, order, next);
      [order, next] = [next, order];
    }
    return order;
  }

  clear(): void {
    this.count = 0;
    this.batches.length = 0;
  }

  private grow(): void {
    const { tokens, records } = this;
    this.tokens = new Float64Array(2 * tokens.length);
    this.records = new Int32Array(2 * records.length);
    this.tokens.set(tokens);
    this.records.set(records);
  }
}

function sortByDigit(keys: Int32Array, shift: number, rows: Int32Array, sorted: Int32Array): void {
  digitStarts.fill(0);
  for (let row = 0; row < keys.length; row++) {
    (digitStarts[(((keys[row] as number) >>> shift) & DIGIT_MASK) + 1] as number)++;
  }
  for (let digit = 1; digit <= DIGIT_MASK; digit++) (digitStarts[digit] as number) += digitStarts[digit - 1] as number;
  for (let position = 0; position < rows.length; position++) {
    const row = rows[position] as number;
    sorted[(digitStarts[((keys[row] as number) >>> shift) & DIGIT_MASK] as number)++] = row;
  }
}
