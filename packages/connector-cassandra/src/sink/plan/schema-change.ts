import {
  type Column,
  type ColumnChange,
  ConnectorError,
  type DataType,
  type SchemaChange,
} from "@outfall/connector-api";
import { formatType } from "@outfall/connector-api/values";
import { type CatalogColumn, isKey } from "../../cluster/catalog.ts";
import { type CqlType, cqlTypeText, toDataType } from "../../codecs/cql-type.ts";
import { compileConversion } from "../../codecs/from-text.ts";
import { matchName, quoteName } from "../../codecs/names.ts";
import type { TypedTable } from "./map-columns.ts";

const INTEGERS_BY_SIZE: readonly string[] = ["tinyint", "smallint", "int", "bigint"];

function isListed(name: string, fields: readonly string[]): boolean {
  return fields.length === 0 || fields.some((field) => matchName(field, [name]) !== undefined);
}

/** The statements that give the table the columns that the change adds. */
export function addStatements(
  { table, types }: TypedTable,
  { changes }: SchemaChange,
  fields: readonly string[] = [],
): string[] {
  return changes
    .flatMap((step) => (step.action === "add" ? step.column : []))
    .filter(({ name }) => isListed(name, fields) && matchName(name, [...types.keys()]) === undefined)
    .map(({ name, type }) => `ALTER TABLE ${table.qualifiedName} ADD ${quoteName(name)} ${cqlTypeText(type)}`);
}

/** Throws unless the table can take the rows that follow the change. */
export function requireFit(target: TypedTable, change: SchemaChange, fields: readonly string[] = []): void {
  const isWritten = (name: string): boolean => isListed(name, fields);
  const actions = change.changes.flatMap((step) => requiredAction(step, target, change, isWritten) ?? []);
  if (actions.length === 0) return;
  const changed = `The input's schema changed, and ${target.table.displayName} does not fit the new schema.`;
  throw new ConnectorError(`${changed} ${actions.join(" ")} Then resume the run.`);
}

function requiredAction(
  step: ColumnChange,
  { table, types }: TypedTable,
  { after }: SchemaChange,
  isWritten: (name: string) => boolean,
): string | undefined {
  const alter = `ALTER TABLE ${table.qualifiedName}`;
  const find = (name: string): CatalogColumn | undefined => {
    const match = matchName(name, [...types.keys()]);
    return table.columns.find((column) => column.name === match);
  };
  if (step.action === "drop") {
    const column = find(step.name);
    return column && isKey(column) ? `The table's primary key needs the dropped column "${column.name}".` : undefined;
  }

  const name = step.action === "rename" ? step.to : step.column.name;
  const input: Column | undefined = after.columns.find((column) => column.name === name);
  const column = find(name);
  const former = step.action === "rename" ? find(step.from) : undefined;
  if (step.action === "rename" && isWritten(step.from) && !isWritten(name)) {
    return `"fields" lists "${step.from}", which is now "${name}". Only a job without "fields" can follow a rename.`;
  }
  if (!input || !isWritten(name)) return undefined;
  if (former && isKey(former) && !column)
    return `Run: ${alter} RENAME ${quoteName(former.name)} TO ${quoteName(name)};`;
  // Cassandra can rename only key columns. Any other renamed column must be added as a new column.
  if (!column) return `Run: ${alter} ADD ${quoteName(name)} ${former?.typeText ?? cqlTypeText(input.type)};`;

  const type = types.get(column.name) as CqlType;
  if (compileConversion(input.type, type) && (step.action !== "modify" || isWideEnough(input.type, type))) {
    return undefined;
  }
  return (
    `The column "${column.name}" is ${column.typeText}, and the input column is now ${formatType(input.type)}. ` +
    `ALTER TABLE cannot change a column's type: create the table again with "${column.name}" ${cqlTypeText(input.type)}, ` +
    "and copy the rows to the new table."
  );
}

/** A widened input column will get larger values. Requiring a wide enough type now avoids bad rows later. */
function isWideEnough(input: DataType, target: CqlType): boolean {
  const { kind } = toDataType(target);
  if (input.kind === "string") return kind === "string" && target.kind !== "varint";
  return !INTEGERS_BY_SIZE.includes(kind) || INTEGERS_BY_SIZE.indexOf(input.kind) <= INTEGERS_BY_SIZE.indexOf(kind);
}
