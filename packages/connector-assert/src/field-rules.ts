import type { Column, DataType, RowBatch, Table, Value } from "@outfall/connector-api";
import { isValueError, optionError, tableId } from "@outfall/connector-api";
import { readLiteral, suggestChoice } from "@outfall/connector-api/options";
import { compareDecimals, formatType, jsonWriter, textWriter } from "@outfall/connector-api/values";
import type { FieldRule, ValueRule } from "./config.ts";
import { isEqual, isSameType } from "./equality.ts";
import { brokenRule } from "./failure.ts";

const LONGEST_VALUE_SHOWN = 200;
const EXACT_NUMBERS: readonly string[] = ["tinyint", "smallint", "int", "bigint", "decimal"];

/** Throws for the first value that breaks a rule. */
export type BatchCheck = (batch: RowBatch) => void;

interface Test {
  readonly rule: string;
  passes(value: Value): boolean;
}

export function compileFieldRules(rules: readonly FieldRule[], table: Table): BatchCheck {
  const names = table.columns.map(({ name }) => name);
  const checks = rules.map((rule) => {
    const place = names.indexOf(rule.field_name);
    const column = table.columns[place];
    if (column) return { place, column, tests: testsOf(rule, column) };
    const advice = suggestChoice(rule.field_name, names).replace(/\.$/, "");
    throw brokenRule(`field_name "${rule.field_name}"`, tableId(table), `there is no such field. ${advice}`);
  });
  return ({ rows, origin }) => {
    for (const [index, row] of rows.entries()) {
      for (const { place, column, tests } of checks) {
        const value = row[place] ?? null;
        const failed = tests.find((test) => !test.passes(value));
        if (!failed) continue;
        const number = origin?.numbers?.[index];
        const where = number === undefined ? "" : ` in ${origin?.unit} ${number} of "${origin?.source}"`;
        const finding = `the field "${column.name}" is ${show(column.type, value)}${where}`;
        throw brokenRule(failed.rule, tableId(table), finding);
      }
    }
  };
}

function testsOf({ field_type: expected, field_value: rules }: FieldRule, column: Column): Test[] {
  const tests = rules.flatMap((rule) => [limitTest(rule, column.type), equalityTest(rule, column)]);
  if (expected && !isSameType(expected, column.type)) {
    // As in SeaTunnel, a null passes any `field_type`.
    const rule = `field_type ${formatType(expected)} (the column is ${formatType(column.type)})`;
    tests.unshift({ rule, passes: (value) => value === null });
  }
  return tests.filter((test) => test !== undefined);
}

function limitTest({ rule_type: kind, rule_value: limit = "" }: ValueRule, type: DataType): Test | undefined {
  const rule = `${kind} ${limit}`.trim();
  const sign = kind?.startsWith("MIN") ? 1 : -1;
  switch (kind) {
    case undefined:
      return undefined;
    case "NULL":
    case "NOT_NULL":
      return { rule: kind, passes: (value) => (value === null) === (kind === "NULL") };
    case "MIN_LENGTH":
    case "MAX_LENGTH": {
      const asText = textWriter(type);
      return { rule, passes: (value) => sign * ((value === null ? 0 : asText(value).length) - Number(limit)) >= 0 };
    }
    default:
      return { rule, passes: (value) => value !== null && sign * compareNumber(type, value, limit) >= 0 };
  }
}

/** Returns NaN for a value that is not a number, so that the value fails both MIN and MAX. */
function compareNumber({ kind }: DataType, value: Value, limit: string): number {
  if (EXACT_NUMBERS.includes(kind)) return compareDecimals(String(value), limit);
  if (kind !== "float" && kind !== "double") return Number.NaN;
  return (value as number) - (kind === "float" ? Math.fround(Number(limit)) : Number(limit));
}

/** As in SeaTunnel, a null passes `equals_to`. */
function equalityTest({ equals_to: literal }: ValueRule, { name, type }: Column): Test | undefined {
  if (literal === undefined) return undefined;
  try {
    const expected = readLiteral(type, literal);
    return {
      rule: `equals_to ${show(type, expected)}`,
      passes: (value) => value === null || isEqual(type, value, expected),
    };
  } catch (error) {
    if (!isValueError(error)) throw error;
    const message = `"equals_to" for the field "${name}" is not a valid ${formatType(type)}: ${error.message}.`;
    throw optionError("rules", message, "Correct the value.");
  }
}

function show(type: DataType, value: Value): string {
  const text = jsonWriter(type)(value);
  return text.length > LONGEST_VALUE_SHOWN ? `${text.slice(0, LONGEST_VALUE_SHOWN)}…` : text;
}
