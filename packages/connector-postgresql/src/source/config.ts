import { adjustable, defineOptions, z } from "@outfall/connector-api";
import { addProblem } from "@outfall/connector-api/options";
import type { Address } from "../server/address.ts";
import { checkJdbcOptions, jdbcAddress, jdbcShape, seaTunnelOnly } from "../server/config.ts";

export const MAX_SPLITS = 10_000;

const inputShape = {
  table_path: z.string().min(1).optional().describe("The table to read: table, schema.table or database.schema.table."),
  query: z
    .string()
    .min(1)
    .optional()
    .describe("A SELECT to read. With table_path, the rows get that table's name and key."),
  partition_column: z
    .string()
    .min(1)
    .optional()
    .describe("The column to split by. By default the primary key's first column."),
  partition_num: adjustable(z.int().min(1).max(MAX_SPLITS))
    .optional()
    .describe("The number of splits. By default it follows from parallelism."),
  partition_lower_bound: z.string().optional().describe("Read only rows whose partition_column is at least this."),
  partition_upper_bound: z.string().optional().describe("Read only rows whose partition_column is at most this."),
};

export const IGNORED_SOURCE_OPTIONS = seaTunnelOnly({
  compatible_mode: z.string().optional(),
  decimal_type_narrowing: z.boolean().default(true),
  use_select_count: z.boolean().default(false),
  skip_analyze: z.boolean().default(false),
  "split.even-distribution.factor.lower-bound": z.number().default(0.05),
  "split.even-distribution.factor.upper-bound": z.number().default(100),
  "split.sample-sharding.threshold": z.int().default(1000),
  "split.inverse-sampling.rate": z.int().default(1000),
});

export const jdbcSourceOptions = defineOptions({
  ...jdbcShape,
  ...inputShape,
  table_list: z
    .array(defineOptions(inputShape))
    .min(1)
    .optional()
    .describe("Several inputs. Each block takes table_path, query and the partition options."),
  where_condition: z.string().min(1).optional().describe("A filter for every input, such as: where id > 100."),
  "split.size": adjustable(z.int().min(1))
    .optional()
    .describe("About how many rows a split has, unless partition_num is set."),
  fetch_size: adjustable(z.int().min(0))
    .default(0)
    .describe("The most rows in a batch. With 0, a batch has about 256 KB."),
  shared_snapshot: adjustable(z.boolean())
    .default(true)
    .describe(
      "Whether all subtasks read one moment, and a resume checks the rows that were read. Use false only if no key changes while the job runs.",
    ),
  ...IGNORED_SOURCE_OPTIONS,
})
  .superRefine(checkJdbcOptions)
  .superRefine((options, context) => {
    const { table_list: list } = options;
    const beside =
      list && (Object.keys(inputShape) as (keyof InputOptions)[]).find((key) => options[key] !== undefined);
    if (beside) {
      addProblem(context, {
        path: [beside],
        message: `"${beside}" cannot be used beside "table_list".`,
        suggestion: "Move it into a block of the list.",
      });
    }
    for (const { path, input } of inputsOf(options)) {
      if (input.table_path === undefined && input.query === undefined) {
        addProblem(context, {
          path,
          message: 'Option "table_path" or "query" is required.',
          suggestion: "Add one of them.",
        });
      }
      const bound = (["partition_lower_bound", "partition_upper_bound"] as const).find(
        (key) => input[key] !== undefined,
      );
      if (bound && !input.partition_column) {
        addProblem(context, {
          path: [...path, bound],
          message: `"${bound}" needs "partition_column".`,
          suggestion: "Add it.",
        });
      }
    }
  });

export type InputOptions = z.output<z.ZodObject<typeof inputShape>>;
export type JdbcSourceOptions = z.output<typeof jdbcSourceOptions>;

export function sourceAddress(options: JdbcSourceOptions): Address {
  return jdbcAddress(options, "source");
}

/** Each table or query, with the path of its options. */
export function inputsOf(
  options: InputOptions & { table_list?: InputOptions[] },
): { path: (string | number)[]; input: InputOptions }[] {
  return (
    options.table_list?.map((input, index) => ({ path: ["table_list", index], input })) ?? [
      { path: [], input: options },
    ]
  );
}
