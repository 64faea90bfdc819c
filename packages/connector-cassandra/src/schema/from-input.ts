import { type DataType, OptionsError, type Table } from "@outfall/connector-api";
import { plainType } from "@outfall/connector-api/values";
import type { CatalogColumn } from "../cluster/catalog.ts";
import { quoteName } from "../codecs/names.ts";
import type { TableSchema, TypeDefinition } from "./definitions.ts";

/**
 * The table for rows from any source. The first column of the input's primary key is the partition key, and the others
 * are clustering columns. Throws `OptionsError`.
 */
export function schemaFromInput(name: string, { columns, primaryKey }: Table): TableSchema {
  const key = primaryKey?.columns ?? [];
  if (key.length === 0) {
    throw new OptionsError({
      path: ["schema_save_mode"],
      message: `The table "${name}" cannot be created, because the input has no primary key.`,
      suggestion:
        "Add primaryKey { columnNames = [...] } to the source's schema, in a job file or with --from schema=…. Or create the table yourself.",
    });
  }
  const types: TypeDefinition[] = [];

  /** `path` has the names of the table, the column and any fields. */
  function typeTextOf(given: DataType, path: readonly string[], isFrozen = true): string {
    const type = plainType(given);
    const freeze = (text: string): string => (isFrozen ? `frozen<${text}>` : text);
    switch (type.kind) {
      case "string":
        return type.holds === "uuid" ? "uuid" : "text";
      case "array":
        return freeze(`list<${typeTextOf(type.element, path)}>`);
      case "map":
        return freeze(`map<${typeTextOf(type.key, [...path, "key"])}, ${typeTextOf(type.value, path)}>`);
      case "row": {
        const fields = type.fields.map(({ name, type }) => ({ name, typeText: typeTextOf(type, [...path, name]) }));
        const wanted = path.join("_").replace(/\W/g, "_").toLowerCase();
        const typeName = types.some((other) => other.name === wanted) ? `${wanted}_${types.length}` : wanted;
        types.push({ name: typeName, fields });
        return `frozen<${quoteName(typeName)}>`;
      }
      case "null":
        throw new OptionsError({
          path: ["schema_save_mode"],
          message: `The table "${name}" cannot be created, because the input's column "${path[1]}" has the type null.`,
          suggestion: "Give the column another type, or leave it out.",
        });
      default:
        return type.kind === "bytes" ? "blob" : type.kind;
    }
  }

  const keys = key.flatMap((keyName) => columns.filter((column) => column.name === keyName));
  const ordered = [...keys, ...columns.filter((column) => !keys.includes(column))];
  const defined = ordered.map(
    (column, index): CatalogColumn => ({
      name: column.name,
      role: index === 0 ? "partition_key" : index < keys.length ? "clustering" : "regular",
      typeText: typeTextOf(column.type, [name, column.name], index < keys.length),
    }),
  );
  return { table: { name, columns: defined, options: {} }, types, indexes: [], views: [] };
}
