// As in SeaTunnel, a comparison is never null. It is false if a side is null, except that <> treats null as a value.
import { isDeepStrictEqual } from "node:util";
import { type Row, type Value, ValueError } from "@outfall/connector-api";
import { compareDecimals } from "@outfall/connector-api/values";
import { QueryError } from "../syntax/tree.ts";
import { cast } from "../values/cast.ts";
import { toCommonType } from "../values/common-type.ts";
import { BOOLEAN, DOUBLE, type Expression, isNumber, isReal, mapped, prepared } from "../values/expression.ts";
import { argumentsOf, type Call, lenient, type SqlFunction, type SqlFunctions } from "./definition.ts";

export type Test = (row: Row) => boolean;

const PLAIN_NUMBER = /^[+-]?\d+(\.\d+)?$/;
const UNORDERED = ["array", "map", "row"];

/** `holds` gets a negative number if the left value is smaller, and NaN if the values differ but have no order. */
function comparison(
  sides: readonly Expression[],
  name: string,
  holds: (order: number) => boolean,
  ifNull: (areBothNull: boolean) => boolean = () => false,
): Test {
  const [left, right] = toComparable(sides, name) as [Expression, Expression];
  const order = orderOf(left);
  return (row) => {
    const a = left.evaluate(row);
    const b = right.evaluate(row);
    return a === null || b === null ? ifNull(a === b) : holds(order(a as never, b as never));
  };
}

/** Numbers are compared exactly, unless a side is a float or double that is not a literal. */
function toComparable(sides: readonly Expression[], name: string): Expression[] {
  if (!sides.every(({ type }) => isNumber(type))) return toCommonType(sides, name);
  if (sides.some(({ type, digits }) => isReal(type) && digits === undefined)) {
    return sides.map((side) => mapped(side, DOUBLE, Number));
  }
  // JavaScript compares a bigint with a number exactly.
  const needsDecimals = sides.some(({ type, digits }) => type.kind === "decimal" || digits !== undefined);
  return needsDecimals ? sides.map((side) => cast(side, { kind: "decimal" })) : [...sides];
}

function orderOf({ type: { kind } }: Expression): (a: never, b: never) => number {
  if (kind === "decimal") return compareDecimals;
  if (kind === "bytes") return Buffer.compare;
  if (UNORDERED.includes(kind) || kind.endsWith("vector")) return (a, b) => (isDeepStrictEqual(a, b) ? 0 : Number.NaN);
  return (a, b) => (a < b ? -1 : a > b ? 1 : a >= b ? 0 : Number.NaN);
}

export function equality(left: Expression, right: Expression, name: string, areNullsEqual = false): Test {
  const ifNull = (areBothNull: boolean): boolean => areBothNull && areNullsEqual;
  return comparison([left, right], name, (order) => order === 0, ifNull);
}

function ordering(sides: readonly Expression[], name: string, holds: (order: number) => boolean): Test {
  const nested = sides.find(({ type }) => UNORDERED.includes(type.kind));
  if (nested)
    throw new QueryError(nested.at, `${name} cannot order a ${nested.type.kind}.`, "Compare one of its parts.");
  const test = comparison(sides, name, holds);
  const isText = sides.every(
    ({ type, mayBeNumber, isLiteral }) => type.kind === "string" && (mayBeNumber || isLiteral),
  );
  const untyped = isText ? sides.find(({ mayBeNumber }) => mayBeNumber) : undefined;
  if (!untyped) return test;
  return (row) => {
    const result = test(row);
    const [a, b] = sides.map(({ evaluate }) => String(evaluate(row)).trim()) as [string, string];
    if (!PLAIN_NUMBER.test(a) || !PLAIN_NUMBER.test(b) || holds(compareDecimals(a, b)) === result) return result;
    const [asNumber, asText] = ["DECIMAL", "STRING"].map((type) => `CAST("${untyped.column}" AS ${type})`);
    throw new ValueError(`${a} and ${b} have another order as text than as numbers; compare ${asNumber} or ${asText}`);
  };
}

function condition(
  compile: (call: Call & { args: readonly [Expression, Expression, Expression] }) => Test,
): SqlFunction {
  return (call) => ({ type: BOOLEAN, evaluate: compile(call as never) });
}

/** Defines an operator such as IN, and NOT IN. If the left side is null, the second is false. */
function withNegation(name: string, compile: Parameters<typeof condition>[0]): SqlFunctions {
  const negated = condition((call) => {
    const test = compile(call);
    const [{ evaluate }] = call.args;
    return (row) => evaluate(row) !== null && !test(row);
  });
  return { [name]: condition(compile), [`NOT ${name}`]: negated };
}

function like(flags: string): (call: Call) => Test {
  return (call) => {
    const [text, ...written] = argumentsOf(call, ["shown", "text", "text?"]);
    const patternFor = prepared(written, (pattern: string | null, escapeCharacter?: string | null) =>
      pattern === null ? undefined : likePattern(pattern, escapeCharacter ?? "\\", flags),
    );
    return (row) => {
      const value = text.evaluate(row);
      return value !== null && (patternFor(row)?.test(value as string) ?? false);
    };
  };
}

function likePattern(written: string, escapeCharacter: string, flags: string): RegExp {
  const parts = [""];
  let isEscaped = false;
  for (const character of written) {
    const isPlain: boolean = !isEscaped;
    isEscaped = isPlain && character === escapeCharacter;
    if (isEscaped) continue;
    if (isPlain && character === "%") parts.push("");
    else
      parts.push(parts.pop() + (isPlain && character === "_" ? "." : `\\u{${character.codePointAt(0)?.toString(16)}}`));
  }
  if (isEscaped) throw new ValueError("the pattern ends with its escape character");
  // Each middle part takes its first match and never backtracks, so many % signs cannot make a match slow.
  const middle = parts.slice(1, -1).map((part, index) => `(?=(.*?${part}))\\${index + 1}`);
  return new RegExp(`^${parts[0]}${middle.join("")}${parts.length > 1 ? `.*${parts.at(-1)}` : ""}$`, `su${flags}`);
}

const differs = condition(({ args: [left, right], name }) => {
  const isSame = equality(left, right, name, true);
  return (row) => !isSame(row);
});

export const CONDITIONS: SqlFunctions = {
  "=": condition(({ args: [left, right], name }) => equality(left, right, name)),
  "<>": differs,
  "IS DISTINCT FROM": differs,
  "IS NOT DISTINCT FROM": condition(({ args: [left, right], name }) => equality(left, right, name, true)),
  "<": condition(({ args, name }) => ordering(args, name, (order) => order < 0)),
  "<=": condition(({ args, name }) => ordering(args, name, (order) => order <= 0)),
  ">": condition(({ args, name }) => ordering(args, name, (order) => order > 0)),
  ">=": condition(({ args, name }) => ordering(args, name, (order) => order >= 0)),
  ...withNegation("IN", ({ args: [left, ...items], name }) => {
    const tests = items.map((item) => equality(left, item, name, true));
    return (row) => tests.some((test) => test(row));
  }),
  ...withNegation("BETWEEN", ({ args: [value, low, high], name }) => {
    const tests = [
      ordering([low, value], name, (order) => order <= 0),
      ordering([value, high], name, (order) => order <= 0),
    ];
    return (row) => tests.every((test) => test(row));
  }),
  ...withNegation("LIKE", like("")),
  ...withNegation("ILIKE", like("i")),
  AND: condition((call) => {
    const [left, right] = argumentsOf(call, ["boolean", "boolean"]);
    return (row) => left.evaluate(row) === true && right.evaluate(row) === true;
  }),
  OR: condition((call) => {
    const [left, right] = argumentsOf(call, ["boolean", "boolean"]);
    return (row) => left.evaluate(row) === true || right.evaluate(row) === true;
  }),
  NOT: lenient(["boolean"], BOOLEAN, (value: Value) => (value === null ? null : !value)),
  "IS NULL": lenient(["any"], BOOLEAN, (value: Value) => value === null),
  "IS NOT NULL": lenient(["any"], BOOLEAN, (value: Value) => value !== null),
  "IS TRUE": lenient(["boolean"], BOOLEAN, (value: Value) => value === true),
  "IS NOT TRUE": lenient(["boolean"], BOOLEAN, (value: Value) => value !== true),
  "IS FALSE": lenient(["boolean"], BOOLEAN, (value: Value) => value === false),
  "IS NOT FALSE": lenient(["boolean"], BOOLEAN, (value: Value) => value !== false),
};
