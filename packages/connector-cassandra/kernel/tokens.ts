// The same tokens as `tokenFunction` gives on the general path.
import { SLACK_BYTES } from "../src/sink/encode/kernel-layout";
import { copy } from "./copy";

export const MAX_KEY_BYTES = 65_535;
const COMPOSITE_KEY = i32(memory.data(MAX_KEY_BYTES + SLACK_BYTES));

const C1: u64 = 0x87c37b91114253d5;
const C2: u64 = 0x4cf5ad432745937f;

/** The token of a partition key's cells. NaN if the key is empty or too long. */
export function tokenOf(start: i32, end: i32): f64 {
  if (endOfCell(start) === end) return start + 4 === end ? f64.NaN : f64(murmur3(start + 4, end));
  let at = COMPOSITE_KEY;
  // Each part of a composite key is two bytes of length, the value and a zero.
  for (let cell = start; cell < end; cell = endOfCell(cell)) {
    const length = endOfCell(cell) - cell - 2;
    if (at + length + 1 - COMPOSITE_KEY > MAX_KEY_BYTES) return f64.NaN;
    at = copy(at, cell + 2, length);
    store<u8>(at++, 0);
  }
  return f64(murmur3(COMPOSITE_KEY, at));
}

function endOfCell(cell: i32): i32 {
  return cell + 4 + bswap(load<i32>(cell));
}

/** The first half of MurmurHash3 x64 128. */
function murmur3(start: i32, end: i32): i64 {
  let h1: u64 = 0;
  let h2: u64 = 0;
  let at = start;
  for (; at + 16 <= end; at += 16) {
    h1 = (rotl(h1 ^ mixFirst(load<u64>(at)), 27) + h2) * 5 + 0x52dce729;
    h2 = (rotl(h2 ^ mixSecond(load<u64>(at, 8)), 31) + h1) * 5 + 0x38495ab5;
  }
  const length = u64(end - start);
  h2 ^= mixSecond(tailWord(at + 8, end)) ^ length;
  h1 = (h1 ^ mixFirst(tailWord(at, min(end, at + 8))) ^ length) + h2;
  return avalanche(h1) + avalanche(h2 + h1);
}

/** Unlike standard Murmur3, Cassandra sign-extends each of the last bytes. */
function tailWord(start: i32, end: i32): u64 {
  let word: i64 = 0;
  for (let at = start; at < end; at++) word ^= i64(load<i8>(at)) << (8 * (at - start));
  return word;
}

function mixFirst(word: u64): u64 {
  return rotl(word * C1, 31) * C2;
}

function mixSecond(word: u64): u64 {
  return rotl(word * C2, 33) * C1;
}

function avalanche(hash: u64): u64 {
  const first = (hash ^ (hash >> 33)) * 0xff51afd7ed558ccd;
  const second = (first ^ (first >> 33)) * 0xc4ceb9fe1a85ec53;
  return second ^ (second >> 33);
}
