import { Word64 } from "./word64.ts";

// The token of Cassandra's Murmur3Partitioner is the first half of MurmurHash3 x64 128. The driver's version allocates
// at every step, which would make hashing the largest cost of a load.

const BLOCK_BYTES = 16;
const C1 = Word64.of(0x87c37b91114253d5n);
const C2 = Word64.of(0x4cf5ad432745937fn);
const FIVE = Word64.of(5n);
const STEP_1 = Word64.of(0x52dce729n);
const STEP_2 = Word64.of(0x38495ab5n);
const MIX_1 = Word64.of(0xff51afd7ed558ccdn);
const MIX_2 = Word64.of(0xc4ceb9fe1a85ec53n);

const h1 = new Word64();
const h2 = new Word64();
const word = new Word64();

/** Hashes the bytes from `start` to `end`. The token is rounded to the 53 bits that a number holds. */
export function murmur3Token(bytes: DataView, start: number, end: number): number {
  h1.set(0, 0);
  h2.set(0, 0);
  let offset = start;
  for (; offset + BLOCK_BYTES <= end; offset += BLOCK_BYTES) {
    h1.xor(mixFirst(wordAt(bytes, offset)))
      .rotateLeft(27)
      .add(h2)
      .multiply(FIVE)
      .add(STEP_1);
    h2.xor(mixSecond(wordAt(bytes, offset + 8)))
      .rotateLeft(31)
      .add(h1)
      .multiply(FIVE)
      .add(STEP_2);
  }
  if (end - offset > 8) h2.xor(mixSecond(tailAt(bytes, offset + 8, end)));
  h1.xor(mixFirst(tailAt(bytes, offset, Math.min(end, offset + 8))));

  const length = word.set(0, end - start);
  h1.xor(length).add(h2.xor(length));
  h2.add(h1);
  return avalanche(h1).add(avalanche(h2)).toNumber();
}

/** The last bytes as a word. Unlike standard Murmur3, Cassandra sign-extends each byte, which flips the higher bytes. */
function tailAt(bytes: DataView, start: number, end: number): Word64 {
  let high = 0;
  let low = 0;
  for (let index = 0; start + index < end; index++) {
    const byte = bytes.getInt8(start + index);
    if (index < 4) low ^= byte << (8 * index);
    high ^= index < 4 ? byte >> 7 : byte << (8 * (index - 4));
  }
  return word.set(high, low);
}

function mixFirst(half: Word64): Word64 {
  return half.multiply(C1).rotateLeft(31).multiply(C2);
}

function mixSecond(half: Word64): Word64 {
  return half.multiply(C2).rotateLeft(33).multiply(C1);
}

function wordAt(bytes: DataView, offset: number): Word64 {
  return word.set(bytes.getInt32(offset + 4, true), bytes.getInt32(offset, true));
}

function avalanche(hash: Word64): Word64 {
  return hash.fold().multiply(MIX_1).fold().multiply(MIX_2).fold();
}
