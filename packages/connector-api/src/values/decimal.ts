import { ValueError } from "../errors/errors.ts";

/** The number `unscaled × 10^-scale`. */
export interface DecimalParts {
  readonly unscaled: bigint;
  readonly scale: number;
}

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const SMALLEST_PLAIN_EXPONENT = -6;

export function parseDecimal(text: string): DecimalParts {
  const match = DECIMAL.exec(text);
  if (!match) throw new ValueError("expected a decimal number such as 12.50");
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  const scale = fraction.length - Number(exponent);
  if ((scale | 0) !== scale) throw new ValueError("the exponent does not fit in 32 bits");
  return { unscaled: BigInt(`${sign}${whole}${fraction}`), scale };
}

/** The text that Java's `BigDecimal` gives. It keeps the scale, so `1.10` and `1.1` stay distinct. */
export function formatDecimal({ unscaled, scale }: DecimalParts): string {
  const sign = unscaled < 0n ? "-" : "";
  const digits = (unscaled < 0n ? -unscaled : unscaled).toString();
  if (scale === 0) return sign + digits;

  const exponent = digits.length - 1 - scale;
  if (scale > 0 && exponent >= SMALLEST_PLAIN_EXPONENT) {
    const padded = digits.padStart(scale + 1, "0");
    return `${sign}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
  }
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : "";
  return `${sign}${digits[0]}${fraction}E${exponent < 0 ? "" : "+"}${exponent}`;
}

/** Negative if `a` is smaller. It does not bring both to one scale, because that could take a billion digits. */
export function compareDecimals(a: string, b: string): number {
  const [left, right] = [magnitudeOf(a), magnitudeOf(b)];
  const byDigits = Number(left.digits > right.digits) - Number(left.digits < right.digits);
  return left.sign - right.sign || left.sign * (left.size - right.size || byDigits);
}

function magnitudeOf(text: string): { sign: number; size: number; digits: string } {
  const { unscaled, scale } = parseDecimal(text);
  const digits = String(unscaled).replace("-", "");
  return { sign: Math.sign(Number(unscaled)), size: digits.length - scale, digits: digits.replace(/0+$/, "") };
}

/** An integer of any length, as Java, Cassandra and Parquet store a decimal's digits: big-endian two's complement. */
export function decodeVarint(buffer: Buffer, start = 0, end = buffer.length): bigint {
  return BigInt.asIntN((end - start) * 8, BigInt(`0x0${buffer.toString("hex", start, end)}`));
}

export function encodeVarint(value: bigint): Buffer {
  const length = Math.floor((value < 0n ? ~value : value).toString(2).length / 8) + 1;
  const digits = BigInt.asUintN(length * 8, value).toString(16);
  return Buffer.from(digits.padStart(length * 2, "0"), "hex");
}
