import { type Table, tableId } from "@outfall/connector-api";
import type { Config, ConfigObject } from "../config/config.ts";
import { isTablePlaceholder, REFERENCE, type TablePlaceholder } from "../config/variables.ts";
import type { Problems } from "../model/problem.ts";

export interface Upstream {
  readonly table: Table;
  /** The table name to use if the table has none, as in SeaTunnel. */
  readonly streamName?: string;
}

/** Fills the table placeholders into a sink's options. Without a table, values that hold one become unresolved. */
export function fillPlaceholders(
  block: ConfigObject,
  upstream: Upstream | undefined,
  problems: Problems,
): ConfigObject {
  function fill(config: Config, inList: boolean): Config[] {
    if (config.type === "list") return [{ ...config, items: config.items.flatMap((item) => fill(item, true)) }];
    if (config.type === "object") {
      return [{ ...config, entries: config.entries.map((e) => ({ ...e, value: fill(e.value, false)[0] as Config })) }];
    }
    if (config.type !== "string") return [config];

    let expansion: readonly string[] | undefined;
    let isResolved = true;
    const text = config.text.replace(REFERENCE, (written, name: string, fallback?: string) => {
      if (!isTablePlaceholder(name)) return written;
      const values = upstream ? valuesOf(name, upstream, fallback) : [];
      if (upstream && values.length === 0) {
        const message = `The table ${tableId(upstream.table) || "without a name"} has no value for \${${name}}.`;
        problems.error(config.at, message, `Declare it in the source's schema, or give a default: \${${name}:VALUE}.`);
      }
      isResolved &&= values.length > 0;
      if (inList && written === config.text) expansion = values;
      return values.join(",");
    });
    if (!isResolved) return [{ type: "unresolved", at: config.at }];
    return (expansion ?? [text]).map((value) => ({ ...config, text: value }));
  }
  return fill(block, false)[0] as ConfigObject;
}

function valuesOf(name: TablePlaceholder, { table, streamName }: Upstream, fallback?: string): readonly string[] {
  const declared = declaredValues(name, table).filter((value): value is string => Boolean(value));
  const substitute = fallback ?? (name === "table_name" || name === "table_full_name" ? streamName : undefined);
  return declared.length > 0 || substitute === undefined ? declared : [substitute];
}

function declaredValues(name: TablePlaceholder, table: Table): readonly (string | undefined)[] {
  switch (name) {
    case "database_name":
      return [table.name?.database];
    case "schema_name":
      return [table.name?.schema];
    case "table_name":
      return [table.name?.table];
    case "schema_full_name":
      return [[table.name?.database, table.name?.schema].filter(Boolean).join(".")];
    case "table_full_name":
      return [tableId(table)];
    case "primary_key":
      return table.primaryKey?.columns ?? [];
    case "unique_key": {
      const uniqueKeys = table.constraintKeys?.filter((key) => key.type === "UNIQUE_KEY") ?? [];
      return uniqueKeys.flatMap((key) => key.columns.map((column) => column.name));
    }
    case "field_names":
      return table.columns.map((column) => column.name);
  }
}
