import type { DataType, Row, Value } from "@outfall/connector-api";
import type { RowIdentity } from "../../mapping/row-ids.ts";
import { type Position, QueryError } from "../syntax/tree.ts";
import { cast, toText } from "../values/cast.ts";
import { BIGINT, type Expression, isNumber, mapped, STRING, wrongType } from "../values/expression.ts";

export interface Call {
  readonly name: string;
  readonly at: Position;
  readonly args: readonly Expression[];
  /** Returns a function that gives the identity of the row that is being evaluated. */
  useIdentity(): () => RowIdentity;
}

/** Checks the arguments of a call, and compiles it. Throws `QueryError`. */
export type SqlFunction = (call: Call) => Pick<Expression, "type" | "evaluate">;
export type SqlFunctions = Readonly<Record<string, SqlFunction>>;

const PARAMETERS = {
  any: (arg) => arg,
  text: (arg, name) => requireType(arg, arg.type.kind === "string", `${name} needs text`, "STRING"),
  /** Any value, as its text. */
  shown: (arg) => (arg.type.kind === "string" ? arg : mapped(arg, STRING, toText(arg.type))),
  boolean: (arg, name) => requireType(arg, arg.type.kind === "boolean", `${name} needs a condition`, "BOOLEAN"),
  number: (arg, name) => requireType(arg, isNumber(arg.type), `${name} needs a number`, "DECIMAL"),
  double: (arg, name): Expression => mapped(PARAMETERS.number(arg, name), { kind: "double" }, Number),
  bigint: (arg, name): Expression => cast(PARAMETERS.number(arg, name), BIGINT),
  /** A whole number, as a JavaScript number. */
  count: (arg, name): Expression => mapped(PARAMETERS.number(arg, name), BIGINT, (value) => Math.trunc(Number(value))),
  /** A date, time or timestamp. Quoted text is a timestamp. */
  temporal(arg, name) {
    if (arg.type.kind === "null" || (arg.isLiteral && arg.type.kind === "string"))
      return cast(arg, { kind: "timestamp" });
    const isTemporal = ["date", "time", "timestamp"].includes(arg.type.kind);
    return requireType(arg, isTemporal, `${name} needs a date or a time`, "TIMESTAMP");
  },
} satisfies Record<string, (arg: Expression, name: string) => Expression>;

type ParameterKind = keyof typeof PARAMETERS;

/** "?" marks an optional parameter. "..." marks the last parameter, which takes any number of arguments. */
export type Parameter = `${ParameterKind}${"" | "?" | "..."}`;

type Arguments<List extends readonly Parameter[]> = {
  [Index in keyof List]: List[Index] extends ParameterKind ? Expression : Expression | undefined;
};

function requireType(arg: Expression, isRight: boolean, problem: string, castTo: string): Expression {
  if (isRight || arg.type.kind === "null") return arg;
  throw wrongType(arg, problem, castTo);
}

/** Checks the number of arguments, and converts each for its parameter. */
export function argumentsOf<const List extends readonly Parameter[]>(
  { name, at, args }: Omit<Call, "useIdentity">,
  parameters: List,
): Arguments<List> & Expression[] {
  const least = parameters.filter((parameter) => parameter in PARAMETERS).length;
  const most = parameters.at(-1)?.endsWith("...") ? Infinity : parameters.length;
  if (args.length < least || args.length > most) {
    const wanted = most === Infinity ? `${least} or more` : least === most ? least : `${least} to ${most}`;
    const message = `${name} takes ${wanted} ${wanted === 1 ? "argument" : "arguments"}, but has ${args.length}.`;
    throw new QueryError(at, message, "Correct the call.");
  }
  return args.map((arg, index) => {
    const kind = (parameters[index] ?? parameters.at(-1))?.replace(/\W+$/, "") as ParameterKind;
    return PARAMETERS[kind](arg, name);
  }) as Arguments<List> & Expression[];
}

type Compute = (...values: never[]) => Value;

/** A function whose result is null if a required argument is null. An optional argument that is null counts as absent. */
export function strict(parameters: readonly Parameter[], type: DataType, compute: Compute): SqlFunction {
  const required = parameters.filter((parameter) => parameter in PARAMETERS).length;
  return (call) => ({ type, evaluate: unlessNull(argumentsOf(call, parameters), compute, required) });
}

/** A function that gets its null arguments too. */
export function lenient(parameters: readonly Parameter[], type: DataType, compute: Compute): SqlFunction {
  return (call) => {
    const args: Expression[] = argumentsOf(call, parameters);
    return { type, evaluate: (row) => compute(...(args.map(({ evaluate }) => evaluate(row)) as never[])) };
  };
}

export function unlessNull(args: readonly Expression[], compute: Compute, required = args.length): (row: Row) => Value {
  return (row) => {
    const values = [];
    for (const { evaluate } of args) {
      const value = evaluate(row);
      if (value === null && values.length < required) return null;
      values.push(value ?? undefined);
    }
    return compute(...(values as never[]));
  };
}

/** The value of an argument that decides the result's type, so that it must be known while the job is planned. */
export function literalText(arg: Expression | undefined, what: string): string | undefined {
  if (arg && !arg.isLiteral) throw new QueryError(arg.at, `${what} must be a constant.`, "Write it in single quotes.");
  return (arg?.evaluate([]) as string | null | undefined) ?? undefined;
}
