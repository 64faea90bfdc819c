import { type Table, tableId } from "@outfall/connector-api";
import { formatType } from "@outfall/connector-api/values";
import type { CatalogRule } from "./config.ts";
import { brokenRule } from "./failure.ts";

/** Checks only the properties that the rule states. The order of a list is ignored. */
export function checkCatalog(rule: CatalogRule, table: Table, sourceName: string): void {
  const expect = (what: string, expected: unknown, actual: unknown): void => {
    if (expected === undefined || show(expected) === show(actual)) return;
    throw brokenRule(`${what} ${show(expected)}`, tableId(table), `it is ${show(actual)}`);
  };
  const { table_identifier_rule: identifier, primary_key_rule: key, column_rule: columns } = rule;
  expect("catalog_name", identifier?.catalog_name?.toLowerCase(), sourceName.toLowerCase());
  expect("table", identifier?.table, tableId(table));

  if (key && !table.primaryKey) throw brokenRule("primary_key_rule", tableId(table), "there is no primary key");
  expect("primary_key_name", key?.primary_key_name, table.primaryKey?.name);
  expect("primary_key_columns", key?.primary_key_columns, table.primaryKey?.columns);

  const expectedKeys = rule.constraint_key_rule?.map((expected) => {
    const parts = expected.constraint_key_columns.map(
      (part) => `${part.constraint_key_column_name} ${part.constraint_key_sort_type}`,
    );
    return describeKey(expected.constraint_key_type, expected.constraint_key_name, parts);
  });
  const actualKeys = table.constraintKeys?.map((actual) => {
    const parts = actual.columns.map((part) => `${part.name} ${part.order}`);
    return describeKey(actual.type, actual.name, parts);
  });
  expect("constraint_key_rule", expectedKeys, actualKeys);

  const namesOf = (list?: readonly { name: string }[]): string[] | undefined => list?.map(({ name }) => name);
  expect("column_rule", namesOf(columns), namesOf(table.columns));
  for (const wanted of columns ?? []) {
    const column = table.columns.find(({ name }) => name === wanted.name);
    const about = `for the field "${wanted.name}" with`;
    expect(`${about} type`, formatType(wanted.type), column && formatType(column.type));
    expect(`${about} column_length`, wanted.column_length, column?.length ?? 0);
    expect(`${about} nullable`, wanted.nullable, column?.nullable ?? true);
    expect(`${about} default_value`, wanted.default_value, column?.defaultValue);
    expect(`${about} comment`, wanted.comment, column?.comment);
  }
}

function describeKey(type: string, name: string | undefined, columns: readonly string[]): string {
  return `${type} ${name ?? ""}(${columns.join(", ")})`;
}

function show(value: unknown): string {
  return JSON.stringify(Array.isArray(value) ? value.toSorted() : (value ?? null));
}
