// Functions that choose one value among several, or one part of a nested value.
import type { Row, Value, ValueMap } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { formatType, indexOfName, plainType } from "@outfall/connector-api/values";
import { QueryError } from "../syntax/tree.ts";
import { cast } from "../values/cast.ts";
import { toCommonType } from "../values/common-type.ts";
import { type Expression, isInteger, isReal, mapped } from "../values/expression.ts";
import { equality } from "./conditions.ts";
import { argumentsOf, type Call, literalText, type SqlFunctions, unlessNull } from "./definition.ts";

function firstNotNull(args: readonly Expression[], name: string): Omit<Expression, "at"> {
  const [first, ...rest] = args as [Expression, ...Expression[]];
  // As in SeaTunnel, COALESCE(a, 0) has the type of a.
  const adapted = rest.map((arg) => (arg.isLiteral && fitsLiteral(first, arg) ? cast(arg, first.type) : arg));
  const choices = toCommonType([first, ...adapted], name);
  const evaluate = (row: Row): Value => {
    for (const choice of choices) {
      const value = choice.evaluate(row);
      if (value !== null) return value;
    }
    return null;
  };
  return { type: (choices[0] as Expression).type, evaluate };
}

function fitsLiteral({ type }: Expression, given: Expression): boolean {
  if (isReal(type)) return isReal(given.type);
  return isInteger(type) && isInteger(given.type) && Math.abs(Number(given.evaluate([]))) < 128;
}

/** A field of a nested row, a value of a map, or an element of an array. Elements count from 1. */
export function partOf(owner: Expression, key: Expression): Expression {
  const type = plainType(owner.type);
  const { at } = key;
  if (type.kind === "map") {
    const evaluate = unlessNull([owner, cast(key, type.key)], (map: ValueMap, own: Value) => map.get(own) ?? null);
    return { type: type.value, at, evaluate };
  }
  if (type.kind === "array") {
    const args = argumentsOf({ name: "An array's index", at, args: [owner, key] }, ["any", "count"]);
    return {
      type: type.element,
      at,
      evaluate: unlessNull(args, (list: Row, index: number) => list[index - 1] ?? null),
    };
  }
  if (type.kind !== "row") {
    const suggestion = "Only a nested row, a map or an array has parts. To read JSON, use the JsonPath transform.";
    throw new QueryError(at, `A value of the type ${formatType(type)} has no parts.`, suggestion);
  }
  const name = String(literalText(key, "A field's name"));
  const names = type.fields.map((field) => field.name);
  const index = indexOfName(name, names);
  const field = type.fields[index];
  if (!field) throw new QueryError(at, `The nested row has no field "${name}".`, suggestChoice(name, names));
  return mapped(owner, field.type, (fields: Row) => fields[index] ?? null);
}

export const CHOICES: SqlFunctions = {
  "[]": (call: Call) => partOf(...(argumentsOf(call, ["any", "any"]) as [Expression, Expression])),
  COALESCE: (call) => firstNotNull(argumentsOf(call, ["any", "any..."]), call.name),
  IFNULL: (call) => firstNotNull(argumentsOf(call, ["any", "any"]), call.name),
  NULLIF(call) {
    const [value, other] = argumentsOf(call, ["any", "any"]);
    const isEqual = equality(value, other, call.name);
    return { type: value.type, evaluate: (row) => (isEqual(row) ? null : value.evaluate(row)) };
  },
};
