// Exact arithmetic on decimals. The names of the rounding modes are those of Java.
import { ValueError } from "@outfall/connector-api";
import { type DecimalParts, parseDecimal } from "@outfall/connector-api/values";

export type Rounding = "UP" | "DOWN" | "CEILING" | "FLOOR" | "HALF_UP";

/** Without a limit, 1E+999999999 + 1 would take all memory. */
const MAX_DIGITS = 10_000;

/** A float or double becomes its shortest decimal digits. */
export function toDecimal(value: number | bigint | string): DecimalParts {
  if (typeof value === "bigint") return { unscaled: value, scale: 0 };
  if (typeof value === "number" && !Number.isFinite(value)) throw new ValueError(`${value} is not a finite number`);
  return parseDecimal(String(value));
}

export function rescale({ unscaled, scale }: DecimalParts, wanted: number, rounding: Rounding): DecimalParts {
  const digits =
    wanted >= scale ? unscaled * tenTo(wanted - scale) : roundedQuotient(unscaled, tenTo(scale - wanted), rounding);
  return { unscaled: digits, scale: wanted };
}

/** Rounds to at most this many digits after the point. A negative number of digits rounds to tens, hundreds and so on. */
export function round(value: DecimalParts, digits: number, rounding: Rounding): DecimalParts {
  const rounded = digits < value.scale ? rescale(value, digits, rounding) : value;
  return rounded.scale < 0 ? rescale(rounded, 0, rounding) : rounded;
}

export function add(a: DecimalParts, b: DecimalParts): DecimalParts {
  return atOneScale(a, b, (left, right) => left + right);
}

export function subtract(a: DecimalParts, b: DecimalParts): DecimalParts {
  return atOneScale(a, b, (left, right) => left - right);
}

export function remainder(a: DecimalParts, b: DecimalParts): DecimalParts {
  return atOneScale(a, b, (left, right) => left % nonZero(right));
}

export function multiply(a: DecimalParts, b: DecimalParts): DecimalParts {
  return { unscaled: a.unscaled * b.unscaled, scale: a.scale + b.scale };
}

export function divide(a: DecimalParts, b: DecimalParts, scale: number, rounding: Rounding): DecimalParts {
  const shift = scale + b.scale - a.scale;
  const divisor = nonZero(b.unscaled) * tenTo(Math.max(0, -shift));
  return { unscaled: roundedQuotient(a.unscaled * tenTo(Math.max(0, shift)), divisor, rounding), scale };
}

export function withoutTrailingZeros({ unscaled, scale }: DecimalParts): DecimalParts {
  while (scale > 0 && unscaled % 10n === 0n) [unscaled, scale] = [unscaled / 10n, scale - 1];
  return { unscaled, scale };
}

export function nonZero<Divisor extends number | bigint>(divisor: Divisor): Divisor {
  if (divisor === 0 || divisor === 0n) throw new ValueError("division by zero");
  return divisor;
}

function atOneScale(a: DecimalParts, b: DecimalParts, combine: (a: bigint, b: bigint) => bigint): DecimalParts {
  const scale = Math.max(a.scale, b.scale);
  return { unscaled: combine(rescale(a, scale, "DOWN").unscaled, rescale(b, scale, "DOWN").unscaled), scale };
}

function roundedQuotient(dividend: bigint, divisor: bigint, rounding: Rounding): bigint {
  const quotient = dividend / divisor;
  const rest = dividend % divisor;
  if (rest === 0n) return quotient;
  const sign = dividend < 0n === divisor < 0n ? 1n : -1n;
  const isAwayFromZero = {
    UP: true,
    DOWN: false,
    CEILING: sign > 0n,
    FLOOR: sign < 0n,
    HALF_UP: (2n * rest) / divisor !== 0n,
  };
  return isAwayFromZero[rounding] ? quotient + sign : quotient;
}

function tenTo(exponent: number): bigint {
  if (exponent > MAX_DIGITS) throw new ValueError(`the calculation needs more than ${MAX_DIGITS} digits`);
  return 10n ** BigInt(exponent);
}
