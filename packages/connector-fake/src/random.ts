import { createHash } from "node:crypto";
import { uniformBigInt } from "pure-rand/distribution/uniformBigInt";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";

const LETTERS = Buffer.from("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
const BYTES_PER_DRAW = 4;

/** A repeatable stream of random values. Every range includes both ends. */
export class Random {
  private readonly generator: RandomGenerator;
  private scratch = Buffer.alloc(0);

  constructor(seed: string) {
    const digest = createHash("sha256").update(seed).digest();
    this.generator = xoroshiro128plusFromState([0, 4, 8, 12].map((offset) => digest.readInt32LE(offset)));
  }

  int(min: number, max: number): number {
    return uniformInt(this.generator, min, max);
  }

  bigint(min: bigint, max: bigint): bigint {
    return uniformBigInt(this.generator, min, max);
  }

  double(min: number, max: number): number {
    const share = uniformFloat64(this.generator);
    // `max - min` could overflow.
    return Math.min(max, Math.max(min, min * (1 - share) + max * share));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.int(0, choices.length - 1)] as T;
  }

  letters(length: number): string {
    if (this.scratch.length < length) this.scratch = Buffer.allocUnsafe(length);
    const { scratch, generator } = this;
    let draw = 0;
    for (let index = 0; index < length; index++) {
      draw = index % BYTES_PER_DRAW === 0 ? generator.next() : draw >> 8;
      // Scaling a byte favours some letters a little, which is fine for fake data and saves a division.
      scratch[index] = LETTERS[((draw & 0xff) * LETTERS.length) >> 8] as number;
    }
    return scratch.toString("latin1", 0, length);
  }
}
