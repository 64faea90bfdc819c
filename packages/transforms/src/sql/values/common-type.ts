import type { DataType } from "@outfall/connector-api";
import { formatType, parseDecimal } from "@outfall/connector-api/values";
import { cast } from "./cast.ts";
import { type Expression, isNumber, isReal, STRING, wrongType } from "./expression.ts";

type DecimalType = DataType & { kind: "decimal" };

const NUMBERS_BY_WIDTH: readonly DataType["kind"][] = ["tinyint", "smallint", "int", "bigint", "float", "double"];

/** Converts the expressions to one type, which is the widest of theirs. A quoted literal takes the others' type. */
export function toCommonType(all: readonly Expression[], what: string): Expression[] {
  const typed = all.filter(({ type, isLiteral }) => type.kind !== "null" && !(isLiteral && type.kind === "string"));
  const first = typed[0] ?? all.find(({ type }) => type.kind !== "null");
  if (!first) return [...all];
  const other = typed.find(({ type }) => !areCompatible(type, first.type));
  if (other) throw mismatch(first, other, what);
  // A choice between a UUID and other text is no UUID.
  const type = first.type.kind === "string" ? STRING : (widest(typed) ?? first.type);
  // A decimal keeps all its digits, even if they are more than its type declares.
  return all.map((one) => (type.kind === "decimal" ? { ...cast(one, { kind: "decimal" }), type } : cast(one, type)));
}

export function mismatch(a: Expression, b: Expression, what: string): Error {
  const [blamed, other] = a.type.kind === "string" ? [a, b] : [b, a];
  const wanted = formatType(other.type);
  return wrongType(blamed, `${what} needs a value like the other one, which is ${wanted}`, wanted.toUpperCase());
}

function areCompatible(a: DataType, b: DataType): boolean {
  const isDay = ({ kind }: DataType): boolean => kind === "date" || kind === "timestamp";
  return (isNumber(a) && isNumber(b)) || (isDay(a) && isDay(b)) || formatType(a) === formatType(b);
}

function widest(all: readonly Expression[]): DataType | undefined {
  const types = all.map(({ type }) => type);
  if (types.some(({ kind }) => kind === "decimal")) return decimalType(all, (scales) => Math.max(...scales));
  const kind = NUMBERS_BY_WIDTH.findLast((wide) => types.some((type) => type.kind === wide)) ?? "timestamp";
  return types.find((type) => type.kind === kind);
}

/**
 * As in SeaTunnel, a result has the greatest precision and scale of its decimal operands. Both grow if the exact result
 * needs more digits after the point. `scaleOf` gets those digits for each operand.
 */
export function decimalType(operands: readonly Expression[], scaleOf: (scales: number[]) => number): DataType {
  const decimals = operands.flatMap(({ type }): DecimalType[] => (type.kind === "decimal" ? [type] : []));
  const declared = Math.max(...decimals.map(({ scale = Number.NaN }) => scale));
  const scale = Math.max(declared, scaleOf(operands.map(fractionDigits)));
  const precision = Math.max(...decimals.map(({ precision = Number.NaN }) => precision)) + scale - declared;
  return Number.isNaN(precision) ? { kind: "decimal" } : { kind: "decimal", precision, scale };
}

/** NaN if each value has its own number of digits after the point. */
function fractionDigits({ type, digits }: Expression): number {
  if (digits !== undefined) return Math.max(0, parseDecimal(digits).scale);
  if (type.kind === "decimal") return type.scale ?? Number.NaN;
  return isReal(type) ? Number.NaN : 0;
}
