import { ByteWriter, compareBytes, viewOf } from "@outfall/connector-api/bytes";
import { decodeVarint } from "@outfall/connector-api/values";
import type { ColumnMetaData } from "hyparquet";
import type { Leaf } from "./write-types.ts";

/** A column with more different values than this gets no dictionary, unless most values are repeats. */
const FEW_VALUES = 4096;
const MAX_DICTIONARY_VALUES = 65_536;
const MAX_DICTIONARY_BYTES = 1024 * 1024;
const MAX_RANGE_BYTES = 4096;
/** The multiplier of Fibonacci hashing. */
const GOLDEN_RATIO = 0x9e3779b1;

/** An open hash table. An entry is a place in `firsts`, plus one. */
const hashTable = new Int32Array(4 * MAX_DICTIONARY_VALUES);
/** For each value of a dictionary, where the column first has it. */
const firsts = new Int32Array(MAX_DICTIONARY_VALUES + 1);

/** Large arrays serve every column chunk, because new ones would cause a full garbage collection for each row group. */
const reused = { starts: new Int32Array(0), indexes: new Int32Array(0) };

function reuse(name: keyof typeof reused, length: number): Int32Array {
  if (reused[name].length < length) reused[name] = new Int32Array(2 * length);
  return reused[name].subarray(0, length);
}

/** Orders the values from `a` to `aEnd` and from `b` to `bEnd`. Gives NaN if they have no order. */
type Compare = (view: DataView, a: number, aEnd: number, b: number, bEnd: number) => number;

const compareFixed: Compare = (view, a, aEnd, b, bEnd) => compareBytes(view, a, aEnd, view, b, bEnd);
const compareReals = (a: number, b: number): number => (a === b ? 0 : a - b);
const ORDERS: Readonly<Record<string, Compare>> = {
  BOOLEAN: compareFixed,
  UUID: compareFixed,
  // Most texts differ in their first bytes.
  BYTE_ARRAY: (view, a, aEnd, b, bEnd) =>
    (aEnd - a >= 8 && bEnd - b >= 8 && Math.sign(view.getUint32(a + 4) - view.getUint32(b + 4))) ||
    compareBytes(view, a + 4, aEnd, view, b + 4, bEnd),
  FIXED_LEN_BYTE_ARRAY: (view, a, aEnd, b, bEnd) =>
    view.getInt8(a) - view.getInt8(b) || compareFixed(view, a, aEnd, b, bEnd),
  INT32: (view, a, _, b) => view.getInt32(a, true) - view.getInt32(b, true),
  INT64: (view, a, _, b) =>
    view.getInt32(a + 4, true) - view.getInt32(b + 4, true) || view.getUint32(a, true) - view.getUint32(b, true),
  FLOAT: (view, a, _, b) => compareReals(view.getFloat32(a, true), view.getFloat32(b, true)),
  DOUBLE: (view, a, _, b) => compareReals(view.getFloat64(a, true), view.getFloat64(b, true)),
};

export interface Dictionary {
  readonly values: ValueList;
  /** For each value of the column, its place in `values`. */
  readonly indexes: Int32Array;
}

/** Values in the PLAIN encoding, one after the other. */
export class ValueList {
  private readonly view: DataView;
  /** Where each value starts, and where the last one ends. */
  readonly starts: Int32Array;

  private constructor(
    readonly bytes: Buffer,
    private readonly leaf: Leaf,
    memory: Int32Array,
  ) {
    this.view = viewOf(bytes);
    this.starts = findStarts(this.view, leaf.width, memory);
  }

  /** The list and its dictionary are valid until the next call. */
  static of(bytes: Buffer, leaf: Leaf, mostValues: number): ValueList {
    return new ValueList(bytes, leaf, reuse("starts", mostValues + 1));
  }

  get count(): number {
    return this.starts.length - 1;
  }

  /** Returns nothing if too few values are repeats. */
  toDictionary(): Dictionary | undefined {
    const { count, starts } = this;
    const mask = 2 ** Math.ceil(Math.log2(2 * Math.min(count, MAX_DICTIONARY_VALUES) + 2)) - 1;
    const indexes = reuse("indexes", count);
    hashTable.fill(0, 0, mask + 1);
    const size = findRepeats(this.view, starts, mask, indexes);
    if (2 * size >= count) return undefined;
    const out = new ByteWriter();
    for (const index of firsts.subarray(0, size))
      out.copy(this.view, starts[index] as number, starts[index + 1] as number);
    return { values: new ValueList(out.buffer.subarray(0, out.length), this.leaf, new Int32Array(size + 1)), indexes };
  }

  /** Readers skip the row groups whose range cannot match a query. */
  range(): Pick<NonNullable<ColumnMetaData["statistics"]>, "min_value" | "max_value"> {
    const { starts, leaf } = this;
    const type = leaf.element.logical_type?.type === "UUID" ? "UUID" : (leaf.element.type as string);
    const ends = this.count > 0 && findEnds(this.view, starts, ORDERS[type] as Compare);
    if (!ends) return {};
    if (type === "BYTE_ARRAY" || type === "UUID") {
      const [least, most] = ends.map((index) =>
        this.bytes.subarray((starts[index] as number) + (leaf.width ? 0 : 4), starts[index + 1]),
      ) as [Buffer, Buffer];
      // A long value would stay in memory until the footer is written.
      if (Math.max(least.length, most.length) > MAX_RANGE_BYTES) return {};
      return { min_value: new Uint8Array(least), max_value: new Uint8Array(most) };
    }
    const [min, max] = ends.map((index) => this.numberAt(starts[index] as number));
    if (type === "BOOLEAN") return { min_value: min === 1, max_value: max === 1 };
    const isReal = type === "FLOAT" || type === "DOUBLE";
    return { min_value: isReal && min === 0 ? -0 : min, max_value: isReal && max === 0 ? 0 : max };
  }

  private numberAt(at: number): number | bigint {
    switch (this.leaf.element.type) {
      case "BOOLEAN":
        return this.view.getUint8(at);
      case "INT32":
        return this.view.getInt32(at, true);
      case "INT64":
        return this.view.getBigInt64(at, true);
      case "FLOAT":
        return this.view.getFloat32(at, true);
      case "DOUBLE":
        return this.view.getFloat64(at, true);
      default:
        return decodeVarint(this.bytes, at, at + this.leaf.width);
    }
  }
}

// The loops stand apart from the class. V8 would compile a method again whenever it meets another type of column.

/** Fills `indexes` and `firsts`, and returns the number of different values. Gives up by returning the number of all values. */
function findRepeats(view: DataView, starts: Int32Array, mask: number, indexes: Int32Array): number {
  let size = 0;
  for (let index = 0, bytes = 0; index < indexes.length; index++) {
    const start = starts[index] as number;
    const end = starts[index + 1] as number;
    let slot = hashOf(view, start, end) & mask;
    for (; hashTable[slot] !== 0; slot = (slot + 1) & mask) {
      const first = firsts[(hashTable[slot] as number) - 1] as number;
      if (compareBytes(view, starts[first] as number, starts[first + 1] as number, view, start, end) === 0) break;
    }
    if (hashTable[slot] === 0) {
      firsts[size++] = index;
      hashTable[slot] = size;
      bytes += end - start;
      const isVaried = 2 * size > index && size > FEW_VALUES;
      if (isVaried || size > MAX_DICTIONARY_VALUES || bytes > MAX_DICTIONARY_BYTES) return indexes.length;
    }
    indexes[index] = (hashTable[slot] as number) - 1;
  }
  return size;
}

function hashOf(view: DataView, start: number, end: number): number {
  let at = start;
  let hash = 0;
  for (; at + 4 <= end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), GOLDEN_RATIO);
  for (; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getUint8(at), GOLDEN_RATIO);
  hash = Math.imul(hash ^ (hash >>> 16), GOLDEN_RATIO);
  return hash ^ (hash >>> 15);
}

/** The indexes of the least and the greatest value. Returns nothing if a value is NaN. */
function findEnds(view: DataView, starts: Int32Array, compare: Compare): [least: number, most: number] | undefined {
  let [least, most] = [0, 0];
  for (let index = 0; index < starts.length - 1; index++) {
    const start = starts[index] as number;
    const end = starts[index + 1] as number;
    const order = compare(view, start, end, starts[most] as number, starts[most + 1] as number);
    if (Number.isNaN(order)) return undefined;
    if (order > 0) most = index;
    else if (compare(view, start, end, starts[least] as number, starts[least + 1] as number) < 0) least = index;
  }
  return [least, most];
}

function findStarts(view: DataView, width: number, starts: Int32Array): Int32Array {
  let count = 0;
  for (let at = 0, end = view.byteLength; at < end; starts[++count] = at) at += width || 4 + view.getInt32(at, true);
  return starts.subarray(0, count + 1);
}
