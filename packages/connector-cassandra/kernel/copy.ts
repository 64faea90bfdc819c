/** Returns the address after the copy. For short values, this is much quicker than `memory.copy`. */
export function copy(to: i32, from: i32, length: i32): i32 {
  for (let done = 0; done < length; done += 8) store<u64>(to + done, load<u64>(from + done));
  return to + length;
}
