import { defineOptions, type Json, z } from "@outfall/connector-api";
import { addProblem, literalOption, typeOption } from "@outfall/connector-api/options";
import { CONSTRAINT_TYPES } from "@outfall/connector-api/values";

const NEEDS_A_NUMBER = ["MIN", "MAX", "MIN_LENGTH", "MAX_LENGTH"] as const;

const valueRule = defineOptions({
  rule_type: z.enum(["NOT_NULL", "NULL", ...NEEDS_A_NUMBER]).optional(),
  rule_value: literalOption<string>({ kind: "decimal" }).optional(),
  equals_to: z.custom<Json>().optional(),
}).superRefine(({ rule_type: type, rule_value: value, equals_to: literal }, context) => {
  if (NEEDS_A_NUMBER.some((needy) => needy === type) && value === undefined) {
    addProblem(context, { path: [], message: `The rule ${type} has no "rule_value".`, suggestion: "Add the number." });
  } else if (type === undefined && literal === undefined) {
    const suggestion = 'Add "rule_type" or "equals_to".';
    addProblem(context, { path: [], message: "This rule checks nothing.", suggestion });
  }
});

const fieldRule = defineOptions({
  field_name: z.string(),
  field_type: typeOption.optional(),
  field_value: z.array(valueRule).default([]),
});

const constraintKeyRule = defineOptions({
  constraint_key_name: z.string().optional(),
  constraint_key_type: z.enum(CONSTRAINT_TYPES),
  constraint_key_columns: z.array(
    defineOptions({
      constraint_key_column_name: z.string(),
      constraint_key_sort_type: z.enum(["ASC", "DESC"]).default("ASC"),
    }),
  ),
});

const columnRule = defineOptions({
  name: z.string(),
  type: typeOption,
  column_length: z.int().optional(),
  nullable: z.boolean().optional(),
  default_value: z.custom<Json>().optional(),
  comment: z.string().optional(),
});

const catalogRule = defineOptions({
  table_identifier_rule: defineOptions({
    catalog_name: z.string().optional(),
    table: z.string().optional(),
  }).optional(),
  primary_key_rule: defineOptions({
    primary_key_name: z.string().optional(),
    primary_key_columns: z.array(z.string()).optional(),
  }).optional(),
  constraint_key_rule: z.array(constraintKeyRule).optional(),
  column_rule: z.array(columnRule).optional(),
});

const tableRules = {
  row_rules: z.array(defineOptions({ rule_type: z.enum(["MIN_ROW", "MAX_ROW"]), rule_value: z.number() })).optional(),
  field_rules: z.array(fieldRule).optional(),
  catalog_table_rule: catalogRule.optional(),
};

export const assertOptions = defineOptions({
  rules: defineOptions({
    ...tableRules,
    "table-names": z.array(z.string()).optional(),
    tables_configs: z.array(defineOptions({ table_path: z.string(), ...tableRules })).optional(),
  })
    .superRefine((rules, context) => {
      if (Object.values(rules).some((rule) => !Array.isArray(rule) || rule.length > 0)) return;
      const suggestion = "Add row_rules or field_rules.";
      addProblem(context, { path: [], message: "There is no rule to check.", suggestion });
    })
    .describe("The rules to check: row_rules, field_rules, catalog_table_rule, table-names and tables_configs."),
});

export type AssertOptions = z.output<typeof assertOptions>;
export type TableRules = z.output<z.ZodObject<typeof tableRules>>;
export type FieldRule = z.output<typeof fieldRule>;
export type ValueRule = z.output<typeof valueRule>;
export type CatalogRule = z.output<typeof catalogRule>;

/** The rules for all tables, followed by the rules for this table. */
export function rulesFor({ rules }: AssertOptions, tableId: string): TableRules[] {
  return [rules, ...(rules.tables_configs ?? []).filter(({ table_path }) => table_path === tableId)];
}
