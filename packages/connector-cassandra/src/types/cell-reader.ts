import type { Value } from "@outfall/connector-api";

/** Reads the value that fills the bytes from `start` to `end`. Throws `ValueError` for one that a row cannot hold. */
export type Decoder = (buffer: Buffer, start: number, end: number) => Value;

/** Walks over cells that follow each other, each after its 4-byte length. */
export class CellReader {
  constructor(
    private readonly buffer: Buffer,
    public offset: number,
  ) {}

  next(decode: Decoder): Value {
    const length = this.buffer.readInt32BE(this.offset);
    const start = this.offset + 4;
    this.offset = length < 0 ? start : start + length;
    return length < 0 ? null : decode(this.buffer, start, this.offset);
  }

  nextBytes(): Buffer | null {
    return this.next(bytes) as Buffer | null;
  }
}

export const bytes: Decoder = (buffer, start, end) => buffer.subarray(start, end);
export const int32: Decoder = (buffer, start) => buffer.readInt32BE(start);
export const int64: Decoder = (buffer, start) => buffer.readBigInt64BE(start);
