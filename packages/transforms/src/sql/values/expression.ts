import { type DataType, isValueError, type Row, type Value } from "@outfall/connector-api";
import { formatType, INTEGER_RANGES } from "@outfall/connector-api/values";
import { type Position, QueryError } from "../syntax/tree.ts";

/** An expression whose names and types are checked. It is a tree of closures, so the user's text never becomes code. */
export interface Expression {
  readonly type: DataType;
  readonly at: Position;
  /** Throws `ValueError`. */
  readonly evaluate: (row: Row) => Value;
  readonly isLiteral?: boolean;
  /** The digits of a literal such as 0.1. Its type is DOUBLE, but beside a decimal it stays exact. */
  readonly digits?: string;
  /** True for a column that is text only because nothing has declared its type. */
  readonly mayBeNumber?: boolean;
  /** The name, if the expression is a column. */
  readonly column?: string;
}

export const STRING: DataType = { kind: "string" };
export const BOOLEAN: DataType = { kind: "boolean" };
export const INT: DataType = { kind: "int" };
export const BIGINT: DataType = { kind: "bigint" };
export const DOUBLE: DataType = { kind: "double" };

export function isInteger({ kind }: DataType): boolean {
  return kind in INTEGER_RANGES;
}

export function isReal({ kind }: DataType): boolean {
  return kind === "float" || kind === "double";
}

export function isNumber(type: DataType): boolean {
  return isInteger(type) || isReal(type) || type.kind === "decimal";
}

export function literal(type: DataType, value: Value, at: Position): Expression {
  return { type, at, evaluate: () => value, isLiteral: true };
}

/** Applies a function to the operand's value. Null stays null. A literal is converted at once. */
export function mapped<In extends Value>(operand: Expression, type: DataType, map: (value: In) => Value): Expression {
  const { at, evaluate: read } = operand;
  const evaluate = (row: Row): Value => {
    const value = read(row);
    return value === null ? null : map(value as In);
  };
  return operand.isLiteral
    ? literal(
        type,
        whilePlanning(at, () => evaluate([])),
        at,
      )
    : { type, at, evaluate };
}

/**
 * Builds something costly, such as a regular expression, from the values of some arguments. From literals it is built
 * once, while the job is planned. Otherwise it is built again when a value changes.
 */
export function prepared<T>(args: readonly Expression[], build: (...values: never[]) => T): (row: Row) => T {
  let last: { values: Value[]; result: T } | undefined;
  const resultFor = (row: Row): T => {
    const values = args.map(({ evaluate }) => evaluate(row));
    if (!last || last.values.some((value, index) => value !== values[index])) {
      last = { values, result: build(...(values as never[])) };
    }
    return last.result;
  };
  if (!args.every(({ isLiteral }) => isLiteral)) return resultFor;
  const result = whilePlanning((args[0] as Expression).at, () => resultFor([]));
  return () => result;
}

/** Reports a bad value as a mistake in the query, because it would make every row a bad row. */
export function whilePlanning<T>(at: Position, compute: () => T): T {
  try {
    return compute();
  } catch (error) {
    if (!isValueError(error)) throw error;
    throw new QueryError(at, `This value cannot be used: ${error.message}.`, "Correct it.");
  }
}

/** `castTo` is the type that the suggestion names. */
export function wrongType({ type, at, column }: Expression, problem: string, castTo: string): QueryError {
  const subject = column === undefined ? "this value" : `the column "${column}"`;
  const written = column === undefined ? "…" : /^[a-z_]\w*$/i.test(column) ? column : JSON.stringify(column);
  const message = `${problem}, but ${subject} has the type ${formatType(type)}.`;
  return new QueryError(at, message, `Convert it, as in CAST(${written} AS ${castTo}).`);
}
