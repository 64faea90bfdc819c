/** Up to this length, copying characters is quicker than a call into Node. */
const SHORT_TEXT = 24;
/** The same limit for copying bytes. */
const SHORT_RANGE = 256;

/** A growing buffer of big-endian values. */
export class ByteWriter {
  /** `buffer` and `view` are replaced when the writer grows. */
  buffer: Buffer;
  view: DataView;
  /** The number of bytes written so far. Reduce the length to undo a write. */
  length = 0;

  constructor(private capacity = 1024) {
    this.buffer = Buffer.allocUnsafeSlow(capacity);
    this.view = new DataView(this.buffer.buffer);
  }

  int8(value: number): void {
    const offset = this.claim(1);
    this.view.setInt8(offset, value);
  }

  int16(value: number): void {
    const offset = this.claim(2);
    this.view.setInt16(offset, value);
  }

  int32(value: number): void {
    const offset = this.claim(4);
    this.view.setInt32(offset, value);
  }

  int64(value: bigint): void {
    const offset = this.claim(8);
    this.view.setBigInt64(offset, value);
  }

  /** Writes a safe integer as eight bytes, without allocating a bigint. */
  safeInt64(value: number): void {
    const offset = this.claim(8);
    this.view.setInt32(offset, Math.floor(value / 2 ** 32));
    this.view.setInt32(offset + 4, value | 0);
  }

  float32(value: number): void {
    const offset = this.claim(4);
    this.view.setFloat32(offset, value);
  }

  float64(value: number): void {
    const offset = this.claim(8);
    this.view.setFloat64(offset, value);
  }

  bytes(value: Uint8Array): void {
    const offset = this.claim(value.length);
    this.buffer.set(value, offset);
  }

  /** Copies the bytes of `source` from `start` to `end`. */
  copy(source: DataView, start: number, end: number): void {
    let to = this.claim(end - start);
    if (end - start > SHORT_RANGE) {
      this.buffer.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), to);
      return;
    }
    const { view } = this;
    let from = start;
    for (; from + 4 <= end; from += 4, to += 4) view.setInt32(to, source.getInt32(from, true), true);
    for (; from < end; from++, to++) view.setInt8(to, source.getInt8(from));
  }

  /** Returns the number of bytes written. */
  utf8(value: string): number {
    if (value.length <= SHORT_TEXT && this.ascii(value)) return value.length;
    const offset = this.claim(value.length * 3);
    const written = this.buffer.write(value, offset);
    this.length = offset + written;
    return written;
  }

  /** Leaves room for a 4-byte length. Pass the result to `endCell` after writing the content. */
  beginCell(): number {
    return this.claim(4);
  }

  endCell(start: number): void {
    this.view.setInt32(start, this.length - start - 4);
  }

  /** Writes nothing, and returns false, unless all of the text is ASCII. */
  private ascii(value: string): boolean {
    const offset = this.claim(value.length);
    const { buffer } = this;
    let seen = 0;
    for (let index = 0; index < value.length; index++) {
      const code = value.charCodeAt(index);
      buffer[offset + index] = code;
      seen |= code;
    }
    if (seen > 0x7f) this.length = offset;
    return seen <= 0x7f;
  }

  /** Reserves `size` bytes for the caller to fill, and returns their offset. May replace `buffer` and `view`. */
  claim(size: number): number {
    const offset = this.length;
    this.length = offset + size;
    if (this.length > this.capacity) this.grow(offset);
    return offset;
  }

  private grow(used: number): void {
    this.capacity = Math.max(this.length, 2 * this.capacity);
    const larger = Buffer.allocUnsafeSlow(this.capacity);
    this.buffer.copy(larger, 0, 0, used);
    this.buffer = larger;
    this.view = new DataView(larger.buffer);
  }
}
