import { formatType, type Table, tableId } from "@outfall/connector-api";
import type { CatalogRule } from "./config.ts";
import { brokenRule } from "./failure.ts";

/** Checks what each rule states, and nothing that it leaves out. Lists may have any order. */
export function checkCatalog(rule: CatalogRule, table: Table, sourceName: string): void {
  const expect = (what: string, expected: unknown, actual: unknown): void => {
    if (expected === undefined || show(expected) === show(actual)) return;
    throw brokenRule(`${what} ${show(expected)}`, tableId(table), `it is ${show(actual)}`);
  };
  const {
    table_identifier_rule: identifier,
    primary_key_rule: key,
    constraint_key_rule: keys,
    column_rule: columns,
  } = rule;
  expect("catalog_name", identifier?.catalog_name?.toLowerCase(), sourceName.toLowerCase());
  expect("table", identifier?.table, tableId(table));

  if (key && !table.primaryKey) throw brokenRule("primary_key_rule", tableId(table), "there is no primary key");
  expect("primary_key_name", key?.primary_key_name, table.primaryKey?.name);
  expect("primary_key_columns", key?.primary_key_columns, table.primaryKey?.columns);

  expect(
    "constraint_key_rule",
    keys?.map(({ constraint_key_name: name, constraint_key_type: type, constraint_key_columns: parts }) =>
      describeKey(
        type,
        name,
        parts.map((part) => `${part.constraint_key_column_name} ${part.constraint_key_sort_type}`),
      ),
    ),
    table.constraintKeys?.map(({ type, name, columns: parts }) =>
      describeKey(
        type,
        name,
        parts.map((part) => `${part.name} ${part.order}`),
      ),
    ),
  );

  expect(
    "column_rule",
    columns?.map(({ name }) => name),
    table.columns.map(({ name }) => name),
  );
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
