/** All numbers with this many digits are exact as doubles. */
const MOST_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: MOST_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

/**
 * A fast path for text such as `-12` or, if it `mayHavePoint`, `12.5`. Returns NaN for any other form.
 * Most numbers in files have this form, and a regular expression followed by `Number` takes five times as long.
 */
export function parseShortNumber(text: string, mayHavePoint: boolean): number {
  const first = text.charCodeAt(0) === MINUS ? 1 : 0;
  let point = -1;
  let digits = 0;
  for (let index = first; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= ZERO && code <= ZERO + 9) digits = 10 * digits + (code - ZERO);
    else if (code === POINT && mayHavePoint && point < 0) point = index;
    else return Number.NaN;
  }
  const count = text.length - first - (point < 0 ? 0 : 1);
  if (count === 0 || count > MOST_DIGITS) return Number.NaN;
  // Both operands are exact, so the quotient is the nearest double.
  const magnitude = point < 0 ? digits : digits / (POWERS_OF_TEN[text.length - 1 - point] as number);
  return first === 0 ? magnitude : -magnitude;
}
