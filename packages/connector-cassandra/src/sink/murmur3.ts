// The token of Cassandra's Murmur3Partitioner: the first half of MurmurHash3 x64 128.
// The driver has this function too, but allocates at every step, which made it a load's largest cost.

const C1 = 0x87c37b91114253d5n;
const C2 = 0x4cf5ad432745937fn;
const BLOCK_BYTES = 16;

const tail = new DataView(new ArrayBuffer(BLOCK_BYTES));

/** The token of the bytes from `start` to `end`, to the 53 bits that a number holds. */
export function murmur3Token(bytes: DataView, start: number, end: number): number {
  let h1 = 0n;
  let h2 = 0n;
  let offset = start;
  for (; offset + BLOCK_BYTES <= end; offset += BLOCK_BYTES) {
    h1 ^= scramble(bytes.getBigUint64(offset, true), C1, 31n, C2);
    h1 = BigInt.asUintN(64, (rotate(h1, 27n) + h2) * 5n + 0x52dce729n);
    h2 ^= scramble(bytes.getBigUint64(offset + 8, true), C2, 33n, C1);
    h2 = BigInt.asUintN(64, (rotate(h2, 31n) + h1) * 5n + 0x38495ab5n);
  }
  fillTail(bytes, offset, end);
  if (end - offset > 8) h2 ^= scramble(tail.getBigUint64(8, true), C2, 33n, C1);
  h1 ^= scramble(tail.getBigUint64(0, true), C1, 31n, C2);

  const length = BigInt(end - start);
  h1 = BigInt.asUintN(64, (h1 ^ length) + (h2 ^ length));
  h2 = BigInt.asUintN(64, h1 + (h2 ^ length));
  return Number(BigInt.asIntN(64, avalanche(h1) + avalanche(h2)));
}

/** Unlike the original hash, Cassandra extends each byte's sign: a negative one flips those above it in its word. */
function fillTail(bytes: DataView, start: number, end: number): void {
  let flip = 0;
  for (let index = 0; index < BLOCK_BYTES; index++) {
    if (index === 8) flip = 0;
    const byte = start + index < end ? bytes.getInt8(start + index) : 0;
    tail.setInt8(index, byte ^ flip);
    flip ^= byte >> 7;
  }
}

function scramble(word: bigint, before: bigint, bits: bigint, after: bigint): bigint {
  return BigInt.asUintN(64, rotate(BigInt.asUintN(64, word * before), bits) * after);
}

function rotate(word: bigint, bits: bigint): bigint {
  return BigInt.asUintN(64, (word << bits) | (word >> (64n - bits)));
}

function avalanche(word: bigint): bigint {
  const first = BigInt.asUintN(64, (word ^ (word >> 33n)) * 0xff51afd7ed558ccdn);
  const second = BigInt.asUintN(64, (first ^ (first >> 33n)) * 0xc4ceb9fe1a85ec53n);
  return second ^ (second >> 33n);
}
