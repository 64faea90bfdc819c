// Parses the usual spellings, such as `-12` and `12.50`. The writers return false for other text, which the host parses.

const MINUS: u32 = 0x2d;
const POINT: u32 = 0x2e;
const ZERO: u32 = 0x30;
/** The most digits that always fit an `i64`, and that a double always holds exactly. */
const INTEGER_DIGITS = 18;
const REAL_DIGITS = 15;

/** The result of `readNumber`. Its value is `digits` / `divisor`. */
let isNegative = false;
let digits: i64 = 0;
let divisor: i64 = 1;

function readNumber(start: i32, end: i32, mostDigits: i32): bool {
  isNegative = start < end && load<u8>(start) === MINUS;
  const first = isNegative ? start + 1 : start;
  let value: i64 = 0;
  let power: i64 = 0;
  for (let at = first; at < end; at++) {
    const byte: u32 = load<u8>(at);
    if (byte - ZERO <= 9) {
      value = 10 * value + (byte - ZERO);
      power *= 10;
    } else if (byte === POINT && power === 0 && at > first && at < end - 1) power = 1;
    else return false;
  }
  digits = value;
  divisor = max(1, power);
  return end > first && end - first - i32(power !== 0) <= mostDigits;
}

export function writeInteger(start: i32, end: i32, at: i32, width: i32): bool {
  if (!readNumber(start, end, INTEGER_DIGITS) || divisor !== 1 || digits >> (8 * width - 1) !== 0) return false;
  store<i64>(at, bswap((isNegative ? -digits : digits) << (64 - 8 * width)));
  return true;
}

export function writeReal(start: i32, end: i32, at: i32, width: i32): bool {
  if (!readNumber(start, end, REAL_DIGITS)) return false;
  // Both operands are exact, so the quotient is the nearest double.
  const quotient = f64(digits) / f64(divisor);
  const value = isNegative ? -quotient : quotient;
  if (width === 4) store<u32>(at, bswap(reinterpret<u32>(f32(value))));
  else store<u64>(at, bswap(reinterpret<u64>(value)));
  return true;
}
