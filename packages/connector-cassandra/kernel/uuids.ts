const HYPHEN: u32 = 0x2d;
const TEXT_LENGTH = 36;
/** The value of each hexadecimal digit. A table avoids branches that the processor cannot predict. */
const HEX_VALUES = i32(memory.data(256));
const NO_DIGIT: u8 = 0xff;

memory.fill(HEX_VALUES, NO_DIGIT, 256);
for (let digit = 0; digit < 10; digit++) store<u8>(HEX_VALUES + 0x30 + digit, digit);
for (let letter = 0; letter < 6; letter++) {
  store<u8>(HEX_VALUES + 0x41 + letter, 10 + letter);
  store<u8>(HEX_VALUES + 0x61 + letter, 10 + letter);
}

/** Returns false for text other than 32 digits with four hyphens, which the host then parses. */
export function writeUuid(start: i32, end: i32, at: i32): bool {
  if (end - start !== TEXT_LENGTH) return false;
  let seen: u32 = 0;
  for (let index = 0, from = start; index < 16; index++, from += 2) {
    const followsHyphen = index >= 4 && index <= 10 && index % 2 === 0;
    if (followsHyphen && load<u8>(from++) !== HYPHEN) return false;
    const high: u32 = load<u8>(HEX_VALUES + load<u8>(from));
    const low: u32 = load<u8>(HEX_VALUES + load<u8>(from, 1));
    store<u8>(at + index, (high << 4) | low);
    seen |= high | low;
  }
  return seen < 16;
}
