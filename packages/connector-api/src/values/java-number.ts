const FLOAT_DIGITS = 9;
const PLAIN_FROM = 1e-3;
const PLAIN_BELOW = 1e7;

/** Follows the specification of Java's `Float.toString` and `Double.toString`. */
export function formatJavaNumber(number: number, kind: "float" | "double"): string {
  if (!Number.isFinite(number)) return String(number);
  if (number === 0) return Object.is(number, -0) ? "-0.0" : "0.0";

  const scientific = shortestScientific(number, kind);
  const magnitude = Math.abs(Number(scientific));
  if (magnitude >= PLAIN_FROM && magnitude < PLAIN_BELOW) {
    const plain = String(Number(scientific));
    return plain.includes(".") ? plain : `${plain}.0`;
  }
  return scientific.replace(/e\+?/, "E");
}

/** The fewest digits that identify the number. Java prints at least two digits. */
function shortestScientific(number: number, kind: "float" | "double"): string {
  if (kind === "double") {
    const shortest = number.toExponential();
    return shortest.includes(".") ? shortest : number.toExponential(1);
  }
  for (let decimals = 1; decimals < FLOAT_DIGITS - 1; decimals++) {
    const text = number.toExponential(decimals);
    if (Math.fround(Number(text)) === number) return text;
  }
  return number.toExponential(FLOAT_DIGITS - 1);
}
