import { adjustable, defineOptions, type OptionProblem, z } from "@outfall/connector-api";
import { addProblem, unusedOptions } from "@outfall/connector-api/options";
import type { Address } from "../server/address.ts";
import { unknownParameters } from "../server/address.ts";
import { checkJdbcOptions, ignoredOptions, jdbcAddress, jdbcShape, seaTunnelOnly } from "../server/config.ts";

const IGNORED = seaTunnelOnly({
  auto_commit: z.boolean().default(true),
  max_commit_attempts: z.int().default(3),
  transaction_timeout_sec: z.int().default(-1),
});

const declared = defineOptions({
  ...jdbcShape,
  database: z.string().min(1).optional().describe("The database. By default the one in the URL."),
  schema: z.string().min(1).optional().describe("The table's schema, if table does not name one."),
  table: z
    .string()
    .min(1)
    .optional()
    .describe("The target: table or schema.table. By default the input's schema and name."),
  tablePrefix: z.string().optional().describe("Text to put before the table's name."),
  tableSuffix: z.string().optional().describe("Text to put after the table's name."),
  field_ide: z
    .enum(["ORIGINAL", "UPPERCASE", "LOWERCASE"])
    .default("ORIGINAL")
    .describe("The letter case for the names of a table or column that is created."),
  query: z
    .string()
    .min(1)
    .optional()
    .describe("A statement to run for each row. Each ? takes the next column, and :id takes the column id."),
  primary_keys: z
    .array(z.string())
    .optional()
    .describe("The columns that identify a row. By default the target's primary key, or else the input's."),
  enable_upsert: z.boolean().default(true).describe("Whether an inserted row replaces the row with the same key."),
  delete_rows: z.boolean().default(false).describe("Delete the row with each input row's key, instead of writing it."),
  schema_save_mode: adjustable(
    z.enum(["CREATE_SCHEMA_WHEN_NOT_EXIST", "RECREATE_SCHEMA", "ERROR_WHEN_SCHEMA_NOT_EXIST", "IGNORE"]),
  )
    .default("CREATE_SCHEMA_WHEN_NOT_EXIST")
    .describe(
      "The first creates a missing table, and the second drops an existing one first. The others create nothing.",
    ),
  data_save_mode: adjustable(z.enum(["APPEND_DATA", "DROP_DATA", "CUSTOM_PROCESSING", "ERROR_WHEN_DATA_EXISTS"]))
    .default("APPEND_DATA")
    .describe("What to do with the table's old rows: keep them, replace them, run custom_sql first, or fail."),
  custom_sql: adjustable(z.string().min(1)).optional().describe("The statements for CUSTOM_PROCESSING."),
  create_index: adjustable(z.boolean()).default(true).describe("Whether a table that is created gets its primary key."),
  allow_rounding: adjustable(z.boolean())
    .default(false)
    .describe("Let the server round a value to its column's scale, instead of making the row a bad row."),
  advance_sequences: adjustable(z.boolean())
    .default(true)
    .describe("Whether to move the sequence of a serial or identity column past the loaded values."),
  is_exactly_once: z.boolean().default(false).describe("Show rows only at checkpoints, with prepared transactions."),
  batch_size: adjustable(z.int().min(1)).default(10_000).describe("The most rows in one request."),
  max_retries: adjustable(z.int().min(0)).default(0).describe("How often to send a request again after a deadlock."),
  use_copy_statement: adjustable(z.boolean()).default(true).describe("Whether to use COPY where it is possible."),
  support_upsert_by_query_primary_key_exist: adjustable(z.boolean())
    .default(false)
    .describe("Upsert with UPDATE and then INSERT, instead of ON CONFLICT."),
  compatible_mode: adjustable(z.enum(["postgresLow"]))
    .optional()
    .describe("The same as support_upsert_by_query_primary_key_exist."),
  generate_sink_sql: adjustable(z.boolean())
    .optional()
    .describe("Not needed. The statements are generated unless query is set."),
  xa_data_source_class_name: adjustable(z.enum(["org.postgresql.xa.PGXADataSource"]))
    .optional()
    .describe("Not needed."),
  ...IGNORED,
});

export const jdbcSinkOptions = declared.superRefine(checkJdbcOptions).superRefine((options, context) => {
  if (options.data_save_mode === "CUSTOM_PROCESSING" && !options.custom_sql) {
    addProblem(context, {
      path: ["data_save_mode"],
      message: 'CUSTOM_PROCESSING needs "custom_sql".',
      suggestion: "Add it.",
    });
  }
  if (options.query && options.delete_rows) {
    addProblem(context, {
      path: ["delete_rows"],
      message: '"delete_rows" cannot be used with "query".',
      suggestion: "Remove one of the two.",
    });
  }
});

export type JdbcSinkOptions = z.output<typeof declared>;

export function sinkAddress(options: JdbcSinkOptions): Address {
  // A column's default, a trigger or the user's query may depend on the zone, as CURRENT_DATE does.
  return { ...jdbcAddress(options, "sink"), keepsTimeZone: true };
}

export function createsSchema({ schema_save_mode: mode, query, delete_rows }: JdbcSinkOptions): boolean {
  return (mode === "CREATE_SCHEMA_WHEN_NOT_EXIST" || mode === "RECREATE_SCHEMA") && !query && !delete_rows;
}

const FOR_TABLES = [
  "schema",
  "table",
  "tablePrefix",
  "tableSuffix",
  "field_ide",
  "primary_keys",
  "enable_upsert",
  "schema_save_mode",
  "create_index",
  "allow_rounding",
  "advance_sequences",
  "support_upsert_by_query_primary_key_exist",
  "compatible_mode",
] as const;

export function unusedSinkOptions(options: JdbcSinkOptions): OptionProblem[] {
  const { query, data_save_mode: mode } = options;
  const isCustom = mode === "CUSTOM_PROCESSING";
  return [
    ...unknownParameters(sinkAddress(options), "url"),
    ...ignoredOptions(IGNORED, options),
    ...unusedOptions(declared, options, [
      { options: FOR_TABLES, isMet: !query, appliesOnly: 'without "query"' },
      { options: ["data_save_mode"], isMet: !query || isCustom, appliesOnly: 'without "query"' },
      { options: ["custom_sql"], isMet: isCustom, appliesOnly: "with data_save_mode = CUSTOM_PROCESSING" },
      {
        options: ["xa_data_source_class_name"],
        isMet: options.is_exactly_once,
        appliesOnly: "with is_exactly_once = true",
      },
    ]),
  ];
}
