import { type DataType, isValueError, type Row, type Value } from "@outfall/connector-api";
import { closestMatch, suggestChoice } from "@outfall/connector-api/options";
import { formatDecimal, indexOfName, parseDecimal, textReader } from "@outfall/connector-api/values";
import type { InputColumn } from "../mapping/input.ts";
import { ARITHMETIC } from "./functions/arithmetic.ts";
import { CHOICES, partOf } from "./functions/choices.ts";
import { CONDITIONS, equality, type Test } from "./functions/conditions.ts";
import { DATE_TEXT } from "./functions/date-text.ts";
import { DATES } from "./functions/dates.ts";
import { argumentsOf, type Call } from "./functions/definition.ts";
import { NUMBERS } from "./functions/numbers.ts";
import { REGULAR_EXPRESSIONS } from "./functions/regular-expressions.ts";
import { STANDARD } from "./functions/standard.ts";
import { STRINGS } from "./functions/strings.ts";
import { UUIDS } from "./functions/uuids.ts";
import { type Node, QueryError } from "./syntax/tree.ts";
import { cast } from "./values/cast.ts";
import { toCommonType } from "./values/common-type.ts";
import type { Rounding } from "./values/decimal.ts";
import { BIGINT, DOUBLE, type Expression, INT, literal, STRING, whilePlanning } from "./values/expression.ts";

export const FUNCTIONS = new Map(
  [ARITHMETIC, CONDITIONS, CHOICES, STRINGS, REGULAR_EXPRESSIONS, NUMBERS, DATES, DATE_TEXT, UUIDS].flatMap(
    (functions) => Object.entries(functions),
  ),
);

type NodeOf<Kind extends Node["kind"]> = Node & { kind: Kind };

/** Compiles one item of a query, and records the columns that it reads. Throws `QueryError`. */
export class Compiler {
  readonly reads = new Set<InputColumn>();
  /** True if the item has a regular expression. */
  mayHang = false;

  constructor(
    private readonly columns: readonly InputColumn[],
    private readonly isStandard: boolean,
    private readonly useIdentity: Call["useIdentity"],
    private readonly isUntyped = false,
  ) {}

  compile(node: Node): Expression {
    switch (node.kind) {
      case "null":
        return literal({ kind: "null" }, null, node.at);
      case "number":
        return whilePlanning(node.at, () => numberLiteral(node.text, node));
      case "column":
        return this.column(node);
      case "call":
        return this.call(node);
      case "cast": {
        const operand = { ...this.compile(node.operand), mayBeNumber: false };
        return (node.isTry ? tryCast : cast)(operand, node.type, this.isStandard ? "HALF_UP" : "CEILING");
      }
      case "case":
        return this.case(node);
      default: {
        const type = { kind: node.kind };
        const value = whilePlanning(node.at, () => textReader(type)(node.text));
        return literal(type, value, node.at);
      }
    }
  }

  /** `clause` is the keyword before the condition. */
  condition(node: Node, clause: string): Test {
    return isTrue(this.compile(node), clause);
  }

  private column({ path, at }: NodeOf<"column">): Expression {
    const names = this.columns.map(({ name }) => name);
    // The first name is the table's, if it is no column with parts.
    const hasParts = ["row", "map"].includes(this.columns[indexOfName(path[0] ?? "", names)]?.type.kind ?? "");
    const isQualified = !hasParts && indexOfName(path[1] ?? "", names) >= 0;
    const [name = "", ...fields] = isQualified ? path.slice(1) : path;
    const column = this.columns[indexOfName(name, names)];
    if (!column) {
      const suggestion = suggestChoice(path.at(-1) ?? "", names);
      throw new QueryError(at, `The input has no column "${path.join(".")}".`, suggestion);
    }
    this.reads.add(column);
    const { type, index } = column;
    const mayBeNumber = this.isUntyped && type.kind === "string";
    const whole: Expression = { type, at, column: column.name, mayBeNumber, evaluate: (row) => row[index] ?? null };
    return fields.reduce((owner, field) => partOf(owner, literal(STRING, field, at)), whole);
  }

  private call({ name, args, at }: NodeOf<"call">): Expression {
    this.mayHang ||= name in REGULAR_EXPRESSIONS;
    const compileCall = (this.isStandard && STANDARD.get(name)) || FUNCTIONS.get(name);
    if (!compileCall) {
      const match = closestMatch(name, FUNCTIONS.keys());
      const suggestion = match ? `Did you mean ${match}?` : "For your own code, use the Script transform.";
      throw new QueryError(at, `There is no function ${name}.`, suggestion);
    }
    const { useIdentity } = this;
    const { type, evaluate } = compileCall({ name, at, args: args.map((arg) => this.compile(arg)), useIdentity });
    return { type, evaluate, at };
  }

  private case({ operand, branches, otherwise, at }: NodeOf<"case">): Expression {
    const subject = operand && this.compile(operand);
    const tests = branches.map(({ when }) => {
      const value = this.compile(when);
      // SeaTunnel also takes a condition after CASE x WHEN.
      const isCondition = !subject || (value.type.kind === "boolean" && subject.type.kind !== "boolean");
      return isCondition ? isTrue(value, "WHEN") : equality(subject, value, "WHEN");
    });
    const nodes = [...branches.map(({ result }) => result), otherwise ?? ({ kind: "null", at } as const)];
    const results = toCommonType(
      nodes.map((node) => this.compile(node)),
      "CASE",
    );
    // Without a match, the index -1 gives the last result.
    const evaluate = (row: Row): Value =>
      (results.at(tests.findIndex((test) => test(row))) as Expression).evaluate(row);
    return { type: (results[0] as Expression).type, at, evaluate };
  }
}

function isTrue(value: Expression, name: string): Test {
  const [{ evaluate }] = argumentsOf({ name, at: value.at, args: [value] }, ["boolean"]);
  return (row) => evaluate(row) === true;
}

function numberLiteral(text: string, { at }: Node): Expression {
  const parts = parseDecimal(text);
  const digits = formatDecimal(parts);
  if (/[.e]/i.test(text)) return { ...literal(DOUBLE, textReader(DOUBLE)(text), at), digits };
  const { unscaled } = parts;
  // As in SeaTunnel, -2147483648 is a BIGINT, because its digits alone do not fit an INT.
  if (Math.abs(Number(unscaled)) < 2 ** 31) return literal(INT, Number(unscaled), at);
  if (BigInt.asIntN(64, unscaled) === unscaled) return literal(BIGINT, unscaled, at);
  return literal({ kind: "decimal", precision: digits.replace("-", "").length, scale: 0 }, digits, at);
}

/** Gives null for a value that cannot be converted. An error in the operand itself still makes a bad row. */
function tryCast(operand: Expression, type: DataType, rounding: Rounding): Expression {
  const { at } = operand;
  const converted = cast({ type: operand.type, at, evaluate: ([value = null]) => value }, type, rounding);
  const evaluate = (row: Row): Value => {
    const value = operand.evaluate(row);
    try {
      return converted.evaluate([value]);
    } catch (error) {
      if (!isValueError(error)) throw error;
      return null;
    }
  };
  return { type, at, evaluate };
}
