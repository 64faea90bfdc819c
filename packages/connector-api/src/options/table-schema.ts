import { z } from "zod";
import { isRecord, type Json } from "../data/json.ts";
import { CONSTRAINT_TYPES, type Column, type Table, type TableName } from "../data/table.ts";
import type { DataType, Field } from "../data/types.ts";
import { isOptionsError } from "../errors/errors.ts";
import { addProblem, type OptionPath } from "../errors/option-problem.ts";
import { suggestChoice } from "../text/suggest.ts";
import { defineOptions } from "./define.ts";
import { parseType } from "./type-grammar.ts";

function readType(written: unknown, path: OptionPath, context: z.RefinementCtx): DataType {
  if (isRecord(written)) return { kind: "row", fields: readFields(written, path, context) };
  try {
    return parseType(Array.isArray(written) ? JSON.stringify(written) : String(written));
  } catch (error) {
    if (!isOptionsError(error)) throw error;
    for (const problem of error.optionProblems) addProblem(context, { ...problem, path });
    return z.NEVER;
  }
}

function readFields(written: Record<string, unknown>, path: OptionPath, context: z.RefinementCtx): Field[] {
  return Object.entries(written).map(([name, type]) => ({ name, type: readType(type, [...path, name], context) }));
}

/** An option that holds a type: text such as `"array<int>"`, or a block for a nested row. */
export const typeOption: z.ZodType<DataType, unknown> = z
  .unknown()
  .meta({ title: "type" })
  .transform((written, context) => readType(written, [], context));

// Not `z.record`, which copies the block into an object that puts keys like "10" first.
const fields = z
  .custom<Record<string, unknown>>(isRecord, {
    message: 'Option "fields" must be a block.',
    params: { suggestion: "Write it as fields { name = type }." },
  })
  .meta({ title: "block" })
  .transform((written, context) => readFields(written, [], context));

const column = defineOptions({
  name: z.string().min(1),
  type: typeOption,
  nullable: z.boolean().optional(),
  columnLength: z.int().min(0).optional(),
  columnScale: z.int().min(0).optional(),
  defaultValue: z.custom<Json>().optional(),
  comment: z.string().optional(),
}).transform(
  ({ columnLength, columnScale, ...rest }): Column => ({ ...rest, length: columnLength, scale: columnScale }),
);

const constraintKey = defineOptions({
  constraintName: z.string().optional(),
  constraintType: z.enum(CONSTRAINT_TYPES).default("INDEX_KEY"),
  constraintColumns: z.array(
    defineOptions({ columnName: z.string(), sortType: z.enum(["ASC", "DESC"]).default("ASC") }),
  ),
});

const schemaShape = {
  table: z
    .string()
    .regex(/^[^.]+(\.[^.]+){0,2}$/, "write table, database.table or database.schema.table")
    .optional(),
  schema_first: z.boolean().default(false),
  comment: z.string().optional(),
  fields: fields.optional(),
  columns: z.array(column).optional(),
  primaryKey: defineOptions({ name: z.string().optional(), columnNames: z.array(z.string()).min(1) }).optional(),
  constraintKeys: z.array(constraintKey).optional(),
};

type WrittenSchema = z.output<z.ZodObject<typeof schemaShape>>;

/** SeaTunnel's `schema { ... }` block. */
export const tableOption = defineOptions(schemaShape, { exclusive: [["fields", "columns"]] }).transform(toTable);

/** Like `tableOption`, for a source that can find its own columns. The block may be empty, or give only a name. */
export const partialTableOption = defineOptions(schemaShape).transform((written, context): Table => {
  if (written.fields && written.columns) {
    const message = 'Options "fields" and "columns" exclude each other.';
    addProblem(context, { path: ["columns"], message, suggestion: "Keep one of them." });
  }
  return toTable(written, context);
});

function toTable(written: WrittenSchema, context: z.RefinementCtx): Table {
  const columns = written.columns ?? written.fields ?? [];
  checkNames(written, columns, context);
  return {
    name: written.table === undefined ? undefined : parseTableName(written.table, written.schema_first),
    columns,
    primaryKey: written.primaryKey && { name: written.primaryKey.name, columns: written.primaryKey.columnNames },
    constraintKeys: written.constraintKeys?.map((key) => ({
      name: key.constraintName,
      type: key.constraintType,
      columns: key.constraintColumns.map(({ columnName, sortType }) => ({ name: columnName, order: sortType })),
    })),
    comment: written.comment,
  };
}

function parseTableName(dotted: string, schemaFirst: boolean): TableName {
  const [table = "", parent, database] = dotted.split(".").reverse();
  return database !== undefined || schemaFirst ? { database, schema: parent, table } : { database: parent, table };
}

function checkNames(written: WrittenSchema, columns: readonly Column[], context: z.RefinementCtx): void {
  const names = new Set<string>();
  for (const [index, { name }] of columns.entries()) {
    if (names.has(name)) {
      const message = `The column "${name}" appears twice.`;
      addProblem(context, { path: ["columns", index], message, suggestion: "Rename one of them." });
    }
    names.add(name);
  }
  const requireColumn = (name: string, path: OptionPath): void => {
    if (names.has(name)) return;
    const message = `The key names a column "${name}" that the schema lacks.`;
    addProblem(context, { path, message, suggestion: suggestChoice(name, [...names]) });
  };
  for (const [index, name] of written.primaryKey?.columnNames.entries() ?? []) {
    requireColumn(name, ["primaryKey", "columnNames", index]);
  }
  for (const [keyIndex, key] of written.constraintKeys?.entries() ?? []) {
    for (const [index, { columnName }] of key.constraintColumns.entries()) {
      requireColumn(columnName, ["constraintKeys", keyIndex, "constraintColumns", index]);
    }
  }
}
