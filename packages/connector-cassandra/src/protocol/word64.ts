/** A mutable 64-bit integer that wraps on overflow. A `bigint` would be allocated at every step. */
export class Word64 {
  /** Each half is a signed 32-bit integer. */
  high = 0;
  low = 0;

  static of(value: bigint): Word64 {
    return new Word64().set(Number(value >> 32n), Number(value & 0xffffffffn));
  }

  set(high: number, low: number): this {
    this.high = high | 0;
    this.low = low | 0;
    return this;
  }

  xor({ high, low }: Word64): this {
    return this.set(this.high ^ high, this.low ^ low);
  }

  add({ high, low }: Word64): this {
    const sum = (this.low + low) | 0;
    const carry = sum >>> 0 < low >>> 0 ? 1 : 0;
    return this.set(this.high + high + carry, sum);
  }

  multiply({ high, low }: Word64): this {
    const crossed = Math.imul(this.high, low) + Math.imul(this.low, high);
    return this.set(crossed + highOfProduct(this.low, low), Math.imul(this.low, low));
  }

  /** `bits` must be from 1 to 63, and not 32, because JavaScript shifts modulo 32. */
  rotateLeft(bits: number): this {
    const first = (this.high << bits) | (this.low >>> -bits);
    const second = (this.low << bits) | (this.high >>> -bits);
    return bits < 32 ? this.set(first, second) : this.set(second, first);
  }

  /** `x ^= x >>> 33` */
  fold(): this {
    return this.set(this.high, this.low ^ (this.high >>> 1));
  }

  /** Signed, and rounded to 53 bits. */
  toNumber(): number {
    return this.high * 2 ** 32 + (this.low >>> 0);
  }
}

/** The upper half of the product of two unsigned 32-bit integers, by long multiplication with 16-bit digits. */
function highOfProduct(a: number, b: number): number {
  const first = (Math.imul(a >>> 16, b & 0xffff) + (Math.imul(a & 0xffff, b & 0xffff) >>> 16)) | 0;
  const second = (Math.imul(a & 0xffff, b >>> 16) + (first & 0xffff)) | 0;
  return (Math.imul(a >>> 16, b >>> 16) + (first >>> 16) + (second >>> 16)) | 0;
}
