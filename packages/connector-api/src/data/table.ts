import type { Json } from "./json.ts";
import type { Field } from "./types.ts";

/** The shape of a stream of rows. Plain JSON, so that it can travel to another process. */
export interface Table {
  /** Absent for a table that the job did not name. */
  readonly name?: TableName;
  readonly columns: readonly Column[];
  readonly primaryKey?: PrimaryKey;
  readonly constraintKeys?: readonly ConstraintKey[];
  readonly comment?: string;
}

export interface TableName {
  readonly database?: string;
  readonly schema?: string;
  readonly table: string;
}

export interface Column extends Field {
  /** True when absent. */
  readonly nullable?: boolean;
  readonly length?: number;
  readonly scale?: number;
  /** As a job file writes it; `readLiteral` gives the value. */
  readonly defaultValue?: Json;
  readonly comment?: string;
}

export interface PrimaryKey {
  readonly name?: string;
  readonly columns: readonly string[];
}

export const CONSTRAINT_TYPES = ["INDEX_KEY", "UNIQUE_KEY", "FOREIGN_KEY", "VECTOR_INDEX_KEY"] as const;

export interface ConstraintKey {
  readonly name?: string;
  readonly type: (typeof CONSTRAINT_TYPES)[number];
  readonly columns: readonly { readonly name: string; readonly order: "ASC" | "DESC" }[];
}

/** The dotted name, or the empty string for a table without one. Unique among the tables of one source. */
export function tableId({ name }: Table): string {
  return [name?.database, name?.schema, name?.table].filter((part) => part !== undefined).join(".");
}

export type ColumnChange =
  | { readonly action: "add" | "modify"; readonly column: Column }
  | { readonly action: "drop"; readonly name: string }
  | { readonly action: "rename"; readonly from: string; readonly to: string };

/** Rows that come before this event have the shape `before`, and later ones the shape `after`. */
export interface SchemaChange {
  readonly before: Table;
  readonly after: Table;
  readonly changes: readonly ColumnChange[];
}
