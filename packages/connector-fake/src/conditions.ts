import type { DataType } from "@outfall/connector-api";
import type { OptionCondition } from "@outfall/connector-api/options";
import { type FakeTableOptions, fakeTableOptions, NUMBER_KINDS } from "./config.ts";

type Key = keyof FakeTableOptions;
type Kind = DataType["kind"];

const KEYS = Object.keys(fakeTableOptions.shape) as Key[];
const WITH_FIXED_ROWS: readonly Key[] = ["schema", "rows", "split.num", "split.read-interval"];

/** The types that the options with each prefix apply to. */
const KINDS_BY_PREFIX: Readonly<Record<string, readonly Kind[]>> = {
  ...Object.fromEntries([...NUMBER_KINDS, "string", "bytes", "array", "map"].map((kind) => [kind, [kind as Kind]])),
  date: ["date", "timestamp"],
  time: ["time", "timestamp"],
  vector: ["float_vector", "float16_vector", "bfloat16_vector", "sparse_float_vector"],
  binary: ["binary_vector"],
};

export function conditionsOf(table: FakeTableOptions): OptionCondition<Key>[] {
  const kinds = table.schema.columns.flatMap(({ type }) => kindsIn(type));
  return [
    {
      options: KEYS.filter((key) => !WITH_FIXED_ROWS.includes(key)),
      isMet: !table.rows,
      appliesOnly: 'without "rows"',
    },
    {
      options: ["auto.increment.start"],
      isMet: table["auto.increment.enabled"],
      appliesOnly: "with auto.increment.enabled = true",
    },
    ...Object.entries(KINDS_BY_PREFIX).map(([prefix, wanted]) => ({
      options: KEYS.filter((key) => key.startsWith(`${prefix}.`)),
      isMet: wanted.some((kind) => kinds.includes(kind)),
      appliesOnly: `to columns of the type ${wanted.join(" or ")}`,
    })),
    ...[...NUMBER_KINDS, "string" as const].map((kind) => ({
      options: kind === "string" ? (["string.length"] as const) : ([`${kind}.min`, `${kind}.max`] as const),
      isMet: !table[`${kind}.template`]?.length,
      appliesOnly: `without ${kind}.template`,
    })),
  ];
}

function kindsIn(type: DataType): Kind[] {
  if (type.kind === "array") return ["array", ...kindsIn(type.element)];
  if (type.kind === "map") return ["map", ...kindsIn(type.key), ...kindsIn(type.value)];
  return type.kind === "row" ? type.fields.flatMap((field) => kindsIn(field.type)) : [type.kind];
}
