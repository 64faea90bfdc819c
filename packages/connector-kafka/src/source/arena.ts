/**
 * Memory that is used again and again. A fetched answer lives long enough for the garbage collector to keep it until
 * the next full collection, so a new buffer for each answer would pile up as garbage.
 */
export class Arena {
  private buffer = Buffer.alloc(0);
  private length = 0;

  /** Returns a copy, which is valid until `clear`. */
  keep(bytes: Buffer): Buffer {
    if (this.length + bytes.length > this.buffer.length) {
      // The earlier copies stay in the old buffer.
      this.buffer = Buffer.allocUnsafeSlow(2 * (this.length + bytes.length));
      this.length = 0;
    }
    const start = this.length;
    this.length += bytes.copy(this.buffer, start);
    return this.buffer.subarray(start, this.length);
  }

  clear(): void {
    this.length = 0;
  }
}
