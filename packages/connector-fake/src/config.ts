import { defineOptions, ROW_KINDS, tableOption, z } from "@outfall/connector-api";
import { literalOption } from "@outfall/connector-api/options";
import { INTEGER_RANGES } from "@outfall/connector-api/values";

export const NUMBER_KINDS = ["tinyint", "smallint", "int", "bigint", "float", "double"] as const;
export type NumberKind = (typeof NUMBER_KINDS)[number];

const FLOAT_MAX = 3.4028234663852886e38;
const MAX_SIZE = 16 * 1024 * 1024;
const MAX_SPLITS = 10_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function size(fallback: number, description: string) {
  return z.int().min(0).max(MAX_SIZE).default(fallback).describe(description);
}

function template<T>(item: z.ZodType<T>, what: string) {
  return z.array(item).optional().describe(`Values to pick ${what} from.`);
}

function mode(kind: string) {
  const description = `"template" makes ${kind}.template required. A template that is set is used in both modes.`;
  return z.enum(["range", "template"]).default("range").describe(description);
}

/** The four options of a number type, such as `int.min`, `int.max`, `int.template` and `int.fake.mode`. */
function numberOptions<Kind extends NumberKind, T extends number | bigint>(kind: Kind, max: T) {
  const value = literalOption<T>({ kind });
  const asWritten = (number: T): number | string => (typeof number === "bigint" ? String(number) : number);
  const bounds = {
    min: value.prefault(0).describe(`Smallest generated ${kind}.`),
    max: value.prefault(asWritten(max)).describe(`Largest generated ${kind}.`),
  };
  const options = { ...bounds, template: template(value, `each ${kind}`), "fake.mode": mode(kind) };
  return Object.fromEntries(Object.entries(options).map(([name, option]) => [`${kind}.${name}`, option])) as {
    [Name in keyof typeof options as `${Kind}.${Name}`]: (typeof options)[Name];
  };
}

const between = (min: number, max: number): z.ZodInt => z.int().min(min).max(max);
const float = literalOption<number>({ kind: "float" });
const int64 = literalOption<bigint>({ kind: "bigint" });

const fixedRow = defineOptions({
  kind: z.enum(ROW_KINDS).default("INSERT"),
  fields: z.unknown().describe("One value for each column."),
});

const tableShape = {
  schema: tableOption.describe("The columns and their types."),
  rows: z.array(fixedRow).optional().describe("Fixed rows as { kind, fields }. Each subtask emits them all."),
  "row.num": z.int().min(0).default(5).describe("The number of rows that each subtask generates."),
  "split.num": between(1, MAX_SPLITS).default(1).describe("The number of splits for each subtask."),
  "split.read-interval": between(0, LONGEST_TIMER_MS).default(1).describe("Milliseconds between two splits."),
  seed: int64.optional().describe("Makes the generated rows the same in every run."),
  "auto.increment.enabled": z.boolean().default(false).describe("Fills the primary key with unique numbers."),
  "auto.increment.start": int64.prefault(1).describe("The first number of the primary key."),
  "map.size": size(5, "Entries generated for each map."),
  "array.size": size(5, "Elements of each array."),
  "bytes.length": size(5, "Length of each bytes value."),
  "string.length": size(5, "Length of each string whose column has no columnLength."),
  "string.template": template(z.string(), "each string"),
  "string.fake.mode": mode("string"),
  ...numberOptions<"tinyint", number>("tinyint", Number(INTEGER_RANGES.tinyint.max)),
  ...numberOptions<"smallint", number>("smallint", Number(INTEGER_RANGES.smallint.max)),
  ...numberOptions<"int", number>("int", Number(INTEGER_RANGES.int.max)),
  ...numberOptions<"bigint", bigint>("bigint", INTEGER_RANGES.bigint.max),
  ...numberOptions<"float", number>("float", FLOAT_MAX),
  ...numberOptions<"double", number>("double", Number.MAX_VALUE),
  "date.year.template": template(between(-999_999, 999_999), "the year"),
  "date.month.template": template(between(1, 12), "the month"),
  "date.day.template": template(between(1, 31), "the day"),
  "time.hour.template": template(between(0, 23), "the hour"),
  "time.minute.template": template(between(0, 59), "the minute"),
  "time.second.template": template(between(0, 59), "the second"),
  "vector.dimension": size(4, "Elements of each float vector whose column has no columnScale."),
  "binary.vector.dimension": z.int().min(0).max(MAX_SIZE).multipleOf(8).default(8).describe("Bits of a binary vector."),
  "vector.float.min": float.prefault(0).describe("Smallest element of a float vector."),
  "vector.float.max": float.prefault(FLOAT_MAX).describe("Largest element of a float vector."),
};

export const fakeTableOptions = defineOptions(tableShape);

export const fakeOptions = defineOptions(
  {
    ...tableShape,
    schema: tableShape.schema.optional(),
    tables_configs: z.array(fakeTableOptions).min(1).optional().describe("Several tables, each with these options."),
  },
  { exclusive: [["schema", "tables_configs"]] },
);

export type FakeTableOptions = z.output<typeof fakeTableOptions>;
export type FakeOptions = z.output<typeof fakeOptions>;

export function tablesOf(options: FakeOptions): FakeTableOptions[] {
  return options.schema ? [{ ...options, schema: options.schema }] : (options.tables_configs ?? []);
}
