import { type DataType, type Value, ValueError } from "@outfall/connector-api";
import { type DecimalParts, formatDecimal } from "@outfall/connector-api/values";
import { fitInteger, type Numeric } from "../values/cast.ts";
import { decimalType } from "../values/common-type.ts";
import { nonZero, type Rounding, remainder, rescale, round, toDecimal } from "../values/decimal.ts";
import { BIGINT, DOUBLE, INT, isInteger, isReal } from "../values/expression.ts";
import { negateIf } from "./arithmetic.ts";
import { argumentsOf, lenient, type SqlFunction, type SqlFunctions, strict, unlessNull } from "./definition.ts";

function ofDouble(compute: (number: number) => number): SqlFunction {
  return strict(["double"], DOUBLE, compute);
}

function positive(number: number): number {
  if (number <= 0) throw new ValueError(`a logarithm needs a positive number, not ${number}`);
  return number;
}

function logarithm(base: number, number: number): number {
  if (base === 10) return Math.log10(positive(number));
  return Math.log(positive(number)) / Math.log(positive(base));
}

/** An integer type drops the fraction. */
function asValue(parts: DecimalParts, type: DataType): Value {
  if (isInteger(type)) return fitInteger(rescale(parts, 0, "DOWN").unscaled, type);
  const text = formatDecimal(parts);
  return type.kind === "decimal" ? text : type.kind === "float" ? Math.fround(Number(text)) : Number(text);
}

/** A double is rounded by its shortest decimal digits, so 1.005 becomes 1.01. */
function rounding(mode: Rounding, typeOf: (operand: DataType) => DataType): SqlFunction {
  return (call) => {
    const args = argumentsOf(call, ["number", "count?"]);
    const type = typeOf(args[0].type);
    const compute = (value: Numeric, digits = 0): Value =>
      isReal(type) && !Number.isFinite(value) ? value : asValue(round(toDecimal(value), digits, mode), type);
    return { type, evaluate: unlessNull(args, compute, 1) };
  };
}

/** The first `nextDouble` of a `java.util.Random` with this seed. */
function seededRandom(seed: number): number {
  const multiplier = 0x5deece66dn;
  const next = (state: bigint): bigint => BigInt.asUintN(48, state * multiplier + 11n);
  const first = next(BigInt(seed | 0) ^ multiplier);
  return Number(((first >> 22n) << 27n) + (next(first) >> 21n)) / 2 ** 53;
}

const naturalLogarithm = ofDouble((number) => Math.log(positive(number)));
const wholeType = ({ kind }: DataType): DataType => (kind === "bigint" ? BIGINT : INT);
const ceiling = rounding("CEILING", wholeType);
const truncate = rounding("DOWN", (type) => (type.kind === "bigint" || type.kind === "decimal" ? type : DOUBLE));
const random = strict(["count?"], DOUBLE, (seed?: number) => (seed === undefined ? Math.random() : seededRandom(seed)));

export const NUMBERS: SqlFunctions = {
  ABS: (call) => negateIf(argumentsOf(call, ["number"])[0], (value) => value < 0 || Object.is(value, -0)),
  ACOS: ofDouble(Math.acos),
  ASIN: ofDouble(Math.asin),
  ATAN: ofDouble(Math.atan),
  ATAN2: strict(["double", "double"], DOUBLE, Math.atan2),
  COS: ofDouble(Math.cos),
  COSH: ofDouble(Math.cosh),
  COT: ofDouble((angle) => 1 / nonZero(Math.tan(angle))),
  SIN: ofDouble(Math.sin),
  SINH: ofDouble(Math.sinh),
  TAN: ofDouble(Math.tan),
  TANH: ofDouble(Math.tanh),
  EXP: ofDouble(Math.exp),
  LN: naturalLogarithm,
  LOG: (call) => (call.args.length === 1 ? naturalLogarithm : strict(["double", "double"], DOUBLE, logarithm))(call),
  LOG10: ofDouble((number) => logarithm(10, number)),
  RADIANS: ofDouble((degrees) => degrees * (Math.PI / 180)),
  SQRT: ofDouble(Math.sqrt),
  PI: strict([], DOUBLE, () => Math.PI),
  POWER: strict(["double", "double"], DOUBLE, Math.pow),
  RAND: random,
  RANDOM: random,
  SIGN: lenient(["double"], INT, (number: number | null) => Math.sign(number ?? 0) || 0),
  CEIL: ceiling,
  CEILING: ceiling,
  FLOOR: rounding("FLOOR", wholeType),
  ROUND: rounding("HALF_UP", (type) => type),
  TRUNC: truncate,
  TRUNCATE: truncate,
  MOD(call) {
    const args = argumentsOf(call, ["number", "number"]);
    // The result has the divisor's type.
    const type = args[1].type.kind === "decimal" ? decimalType(args, (scales) => Math.max(...scales)) : args[1].type;
    const compute = (a: Numeric, b: Numeric): Value => asValue(remainder(toDecimal(a), toDecimal(b)), type);
    return { type, evaluate: unlessNull(args, compute) };
  },
};
