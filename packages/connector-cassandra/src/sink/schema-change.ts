import {
  type Column,
  type ColumnChange,
  ConnectorError,
  type DataType,
  formatType,
  plainType,
  type SchemaChange,
} from "@outfall/connector-api";
import { type CatalogColumn, displayName, isKey, qualifiedName } from "../connection/catalog.ts";
import { matchName, quoteName } from "../connection/names.ts";
import { type CqlType, toDataType } from "../types/cql-type.ts";
import { compileConversion } from "../types/from-text.ts";
import type { TypedTable } from "./target.ts";

const INTEGERS_BY_SIZE: readonly string[] = ["tinyint", "smallint", "int", "bigint"];

/** Throws unless the table, as it is now, can take the rows that follow the change. Outfall never alters it. */
export function requireFit(target: TypedTable, change: SchemaChange, fields: readonly string[] = []): void {
  const isWritten = (name: string): boolean =>
    fields.length === 0 || fields.some((field) => matchName(field, [name]) !== undefined);
  const needs = change.changes.flatMap((step) => needFor(step, target, change, isWritten) ?? []);
  if (needs.length === 0) return;
  const changed = `The input's schema changed, and ${displayName(target.table)} does not fit it.`;
  throw new ConnectorError(`${changed} ${needs.join(" ")} Then resume the run.`);
}

function needFor(
  step: ColumnChange,
  { table, types }: TypedTable,
  { after }: SchemaChange,
  isWritten: (name: string) => boolean,
): string | undefined {
  const alter = `ALTER TABLE ${qualifiedName(table)}`;
  const find = (name: string): CatalogColumn | undefined => {
    const match = matchName(name, [...types.keys()]);
    return table.columns.find((column) => column.name === match);
  };
  if (step.action === "drop") {
    const column = find(step.name);
    return column && isKey(column) ? `Its primary key needs the dropped column "${column.name}".` : undefined;
  }

  const name = step.action === "rename" ? step.to : step.column.name;
  const input: Column | undefined = after.columns.find((column) => column.name === name);
  const column = find(name);
  const former = step.action === "rename" ? find(step.from) : undefined;
  if (step.action === "rename" && isWritten(step.from) && !isWritten(name)) {
    return `"fields" lists "${step.from}", which is now "${name}". Only a job without "fields" can follow that.`;
  }
  if (!input || !isWritten(name)) return undefined;
  if (former && isKey(former) && !column)
    return `Run: ${alter} RENAME ${quoteName(former.name)} TO ${quoteName(name)};`;
  // Cassandra renames only key columns, so another one is added beside its former self.
  if (!column) return `Run: ${alter} ADD ${quoteName(name)} ${former?.typeText ?? cqlTypeText(input.type)};`;

  const type = types.get(column.name) as CqlType;
  if (compileConversion(input.type, type) && (step.action !== "modify" || isWideEnough(input.type, type))) {
    return undefined;
  }
  return (
    `The column "${column.name}" is ${column.typeText}, and the input's is now ${formatType(input.type)}. ` +
    `No ALTER TABLE changes a column's type: create the table again with "${column.name}" ${cqlTypeText(input.type)}, ` +
    "and copy its rows over."
  );
}

/** A column is widened to hold values that it could not hold before, so checking them one by one is no way to follow. */
function isWideEnough(input: DataType, target: CqlType): boolean {
  const { kind } = toDataType(target);
  if (input.kind === "string") return kind === "string" && target.kind !== "varint";
  return !INTEGERS_BY_SIZE.includes(kind) || INTEGERS_BY_SIZE.indexOf(input.kind) <= INTEGERS_BY_SIZE.indexOf(kind);
}

/** A CQL type that holds every value of the type. */
function cqlTypeText(written: DataType, isNested = false): string {
  const type = plainType(written);
  const inner = (element: DataType): string => cqlTypeText(element, true);
  const collection = (text: string): string => (isNested ? `frozen<${text}>` : text);
  switch (type.kind) {
    case "string":
    case "null":
      return "text";
    case "bytes":
      return "blob";
    case "array":
      return collection(`list<${inner(type.element)}>`);
    case "map":
      return collection(`map<${inner(type.key)}, ${inner(type.value)}>`);
    case "row":
      return `tuple<${type.fields.map((field) => inner(field.type)).join(", ")}>`;
    default:
      return type.kind;
  }
}
