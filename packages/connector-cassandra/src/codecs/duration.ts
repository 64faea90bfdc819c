import { ValueError } from "@outfall/connector-api";
import { decodeVint, encodeVint } from "./integers.ts";

// A duration is three independent numbers: months, days and nanoseconds. Its text form is CQL's, such as `-1y2mo3d4h`.
const PARTS: readonly { readonly bits: number; readonly units: Readonly<Record<string, bigint>> }[] = [
  { bits: 32, units: { y: 12n, mo: 1n } },
  { bits: 32, units: { d: 1n } },
  {
    bits: 64,
    units: { h: 3_600_000_000_000n, m: 60_000_000_000n, s: 1_000_000_000n, ms: 1_000_000n, us: 1000n, ns: 1n },
  },
];
/** Also matches empty text, which DSBulk writes for a duration of zero. */
const DURATION = /^(-?(\d{1,20}(y|mo|w|d|h|ms|m|s|us|ns))+)?$/;
const DAYS_PER_WEEK = 7n;

export function encodeDuration(text: string): Buffer {
  const lowerCase = text.toLowerCase();
  if (!DURATION.test(lowerCase)) throw new ValueError("expected a duration such as 1y2mo3d4h5m6s");
  const terms = [...lowerCase.matchAll(/(\d+)([a-z]+)/g)].map(([, digits = "", unit = ""]) =>
    unit === "w" ? { amount: BigInt(digits) * DAYS_PER_WEEK, unit: "d" } : { amount: BigInt(digits), unit },
  );
  const parts = PARTS.map(({ bits, units }) => {
    const magnitude = terms.reduce((sum, { amount, unit }) => sum + amount * (units[unit] ?? 0n), 0n);
    const part = text.startsWith("-") ? -magnitude : magnitude;
    if (BigInt.asIntN(bits, part) !== part) throw new ValueError("the duration is too long");
    const zigzag = (part << 1n) ^ (part >> 63n);
    return encodeVint(zigzag);
  });
  return Buffer.concat(parts);
}

export function decodeDuration(buffer: Buffer, start: number): string {
  let offset = start;
  let sign = "";
  let text = "";
  for (const { units } of PARTS) {
    const { value: zigzag, end } = decodeVint(buffer, offset);
    offset = end;
    if (zigzag & 1n) sign = "-";
    let magnitude = (zigzag + 1n) >> 1n;
    for (const [unit, size] of Object.entries(units)) {
      if (magnitude >= size) text += `${magnitude / size}${unit}`;
      magnitude %= size;
    }
  }
  return text === "" ? "0s" : sign + text;
}
