import type { OptionPath, OptionProblem, SourcePlanContext } from "@outfall/connector-api";
import { isValueError, OptionsError, tableId } from "@outfall/connector-api";
import { fieldLiterals, nestProblem, unusedOptions } from "@outfall/connector-api/options";
import { INTEGER_RANGES, type IntegerKind } from "@outfall/connector-api/values";
import { numbering } from "./auto-increment.ts";
import { conditionsOf } from "./conditions.ts";
import { type FakeOptions, type FakeTableOptions, fakeTableOptions, NUMBER_KINDS, tablesOf } from "./config.ts";
import { readGivenValue } from "./given-values.ts";
import { estimateRowBytes } from "./row-size.ts";

const MAX_ROW_MIB = 64;

/** Checks the rules that involve several options. Throws one `OptionsError` that lists every problem. */
export function checkOptions(options: FakeOptions, context: SourcePlanContext): void {
  const tables = tablesOf(options);
  const problems = tables.flatMap((table, index) => {
    const prefix = options.tables_configs ? ["tables_configs", index] : [];
    const found = [
      ...checkName(table, tables.slice(0, index)),
      ...checkRanges(table),
      ...checkGivenValues(table),
      ...checkAutoIncrement(table, context.parallelism),
    ];
    for (const problem of unusedOptions(fakeTableOptions, table, conditionsOf(table)))
      context.warn(nestProblem(prefix, problem));
    return found.map((problem) => nestProblem(prefix, problem));
  });
  if (options.tables_configs) warnOfUnusedOptions(options, context);
  if (problems.length > 0) throw new OptionsError(...problems);
}

function warnOfUnusedOptions(options: FakeOptions, context: SourcePlanContext): void {
  const defaults = fakeTableOptions.omit({ schema: true }).parse({});
  for (const key of Object.keys(fakeTableOptions.shape) as (keyof typeof defaults)[]) {
    if (key === "seed" || options[key] === defaults[key]) continue;
    const message = `Option "${key}" has no effect beside tables_configs.`;
    context.warn({ path: [key], message, suggestion: "Move it into each entry." });
  }
}

function* checkName({ schema }: FakeTableOptions, earlier: readonly FakeTableOptions[]): Generator<OptionProblem> {
  if (!earlier.some((other) => tableId(other.schema) === tableId(schema))) return;
  const message = schema.name ? `Two tables are named "${tableId(schema)}".` : "Two tables have no name.";
  yield { path: ["schema", "table"], message, suggestion: 'Give each schema its own "table".' };
}

function* checkRanges(table: FakeTableOptions): Generator<OptionProblem> {
  for (const kind of [...NUMBER_KINDS, "vector.float"] as const) {
    const min = table[`${kind}.min`];
    const max = table[`${kind}.max`];
    if (min <= max && Number.isFinite(Number(min)) && Number.isFinite(Number(max))) continue;
    const message = `There is no range from ${kind}.min = ${min} to ${kind}.max = ${max}.`;
    yield { path: [`${kind}.min`], message, suggestion: "Use finite numbers, with min no larger than max." };
  }
  for (const kind of [...NUMBER_KINDS, "string"] as const) {
    if (table[`${kind}.fake.mode`] !== "template" || table[`${kind}.template`]?.length) continue;
    const message = `The mode is "template", but ${kind}.template has no values.`;
    yield { path: [`${kind}.fake.mode`], message, suggestion: `Add ${kind}.template = [a, b].` };
  }
  if (!table.rows && estimateRowBytes(table) > MAX_ROW_MIB * 1024 * 1024) {
    const message = `One generated row would take more than ${MAX_ROW_MIB} MiB.`;
    yield { path: ["schema"], message, suggestion: "Lower the sizes and lengths, or nest the types less deeply." };
  }
}

function checkGivenValues({ schema, rows = [] }: FakeTableOptions): OptionProblem[] {
  const problems: OptionProblem[] = [];
  const attempt = <T>(path: OptionPath, subject: string, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!isValueError(error)) throw error;
      const message = `${subject} does not fit the schema: ${error.message}.`;
      problems.push({ path, message, suggestion: "Correct the value, or change the schema." });
      return undefined;
    }
  };
  for (const [index, column] of schema.columns.entries()) {
    const path = ["schema", "columns", index, "defaultValue"];
    attempt(path, `The default of "${column.name}"`, () => readGivenValue(column, column.defaultValue));
  }
  for (const [rowIndex, { fields }] of rows.entries()) {
    const path = ["rows", rowIndex, "fields"];
    const pairs = attempt(path, "The row", () => fieldLiterals(schema.columns, fields)) ?? [];
    for (const [index, [column, literal]] of pairs.entries()) {
      const step = Array.isArray(fields) ? index : column.name;
      attempt([...path, step], `The value of "${column.name}"`, () => readGivenValue(column, literal));
    }
  }
  return problems;
}

function* checkAutoIncrement(table: FakeTableOptions, parallelism: number): Generator<OptionProblem> {
  if (!table["auto.increment.enabled"] || table.rows) return;
  const path = ["auto.increment.enabled"];
  const numbered = table.schema.columns.filter((column) => numbering(column, table));
  if (numbered.length === 0) {
    const suggestion = "Add primaryKey { columnNames = [id] } to the schema, for an integer or string column.";
    yield { path, message: "There is no primary key column to number.", suggestion };
  }
  const first = table["auto.increment.start"];
  const last = first + BigInt(table["row.num"]) * BigInt(parallelism) - 1n;
  for (const { name, type } of numbered) {
    if (type.kind === "string") continue;
    const { min, max } = INTEGER_RANGES[type.kind as IntegerKind];
    if (first >= min && last <= max) continue;
    const message = `The numbers ${first} to ${last} do not fit the ${type.kind} column "${name}".`;
    yield { path, message, suggestion: "Use a wider type, or fewer rows." };
  }
}
