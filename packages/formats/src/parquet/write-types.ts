import { type DataType, type Row, type Value, ValueError, type ValueMap } from "@outfall/connector-api";
import { parseDecimal, plainType, textWriter } from "@outfall/connector-api/values";
import type { ParquetWriteOptions } from "hyparquet-writer";
import { NANOS_PER_UNIT } from "../values/time-units.ts";
import type { TextType } from "./text-types.ts";

/** `textOf` is the original type of a column that is stored as text. */
type SchemaElement = NonNullable<ParquetWriteOptions["schema"]>[number] & { readonly textOf?: DataType };
type Unit = "MILLIS" | "MICROS" | "NANOS";

const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8" } as const;
/** The types whose values are written unchanged. */
const PRIMITIVES: Partial<Record<DataType["kind"], Leaf[0]>> = {
  boolean: { type: "BOOLEAN" },
  tinyint: { type: "INT32", converted_type: "INT_8" },
  smallint: { type: "INT32", converted_type: "INT_16" },
  int: { type: "INT32" },
  bigint: { type: "INT64" },
  float: { type: "FLOAT" },
  double: { type: "DOUBLE" },
  bytes: { type: "BYTE_ARRAY" },
};
const TIMESTAMP_FAULT = "the timestamp is too precise or too far from 1970 for parquet_timestamp_unit";
/** Spark's limit. */
const MAX_DECIMAL_DIGITS = 38;

/** The options that apply to one column and to the types nested in the column. */
export interface TypeChoices {
  /** The unit of timestamps. */
  readonly unit: Unit;
  readonly time: "STRING" | "MICROS" | "NANOS";
  readonly decimal?: { readonly precision?: number; readonly scale?: number };
}

export interface ParquetColumn {
  /** The column and its nested columns, depth first. */
  readonly schema: SchemaElement[];
  /** Returns the value in the form that hyparquet-writer expects. Throws `ValueError` instead of rounding. */
  convert(value: Value): unknown;
}

type Leaf = [Omit<SchemaElement, "name">, ((value: never) => unknown)?];

export function toParquet(name: string, written: DataType, choices: TypeChoices, isRequired = false): ParquetColumn {
  const { schema, convert } = describe(plainType(written), choices);
  const [own, ...inner] = schema;
  return {
    schema: [{ ...own, name, repetition_type: isRequired ? "REQUIRED" : "OPTIONAL" }, ...inner],
    convert(value) {
      if (value === null && isRequired) throw new ValueError("Parquet cannot hold a map whose key is null");
      return value === null ? null : convert(value);
    },
  };
}

function describe(type: DataType, choices: TypeChoices): ParquetColumn {
  const group = (annotation: "LIST" | "MAP", name: string, parts: ParquetColumn[]): SchemaElement[] => [
    { name: "", converted_type: annotation, logical_type: { type: annotation }, num_children: 1 },
    { name, repetition_type: "REPEATED", num_children: parts.length },
    ...parts.flatMap((part) => part.schema),
  ];
  switch (type.kind) {
    case "array": {
      const element = toParquet("element", type.element, choices);
      return { schema: group("LIST", "list", [element]), convert: (value) => (value as Row).map(element.convert) };
    }
    case "map": {
      const [key, item] = [toParquet("key", type.key, choices, true), toParquet("value", type.value, choices)];
      return {
        schema: group("MAP", "key_value", [key, item]),
        convert: (value) => [...(value as ValueMap)].map(([k, v]) => ({ key: key.convert(k), value: item.convert(v) })),
      };
    }
    case "row": {
      const fields = type.fields.map(({ name, type }) => ({ name, ...toParquet(name, type, choices) }));
      return {
        schema: [{ name: "", num_children: fields.length }, ...fields.flatMap((field) => field.schema)],
        convert: (row) =>
          Object.fromEntries(fields.map((f, index) => [f.name, f.convert((row as Row)[index] ?? null)])),
      };
    }
    default: {
      const [element, convert = (value: unknown) => value] = leaf(type, choices);
      return { schema: [{ name: "", ...element }], convert: convert as ParquetColumn["convert"] };
    }
  }
}

function leaf(type: DataType, { unit, time, decimal }: TypeChoices): Leaf {
  const primitive = PRIMITIVES[type.kind];
  if (primitive) return [primitive];
  switch (type.kind) {
    case "date":
      return [{ type: "INT32", converted_type: "DATE" }, checkDate];
    case "time":
      if (time === "STRING") return textLeaf(type);
      return [
        { type: "INT64", logical_type: { type: "TIME", isAdjustedToUTC: false, unit: time } },
        (nanos: number) => countUnits(BigInt(nanos), time, "the time is too precise for parquet_time_type"),
      ];
    case "timestamp":
      return [
        { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: type.isInstant === true, unit } },
        (nanos: bigint) => countUnits(nanos, unit, TIMESTAMP_FAULT),
      ];
    case "decimal": {
      const { precision, scale = 0 } = decimal ?? type;
      // A Parquet decimal needs one fixed scale for the whole column.
      if (precision === undefined) return [TEXT, encodeText];
      return decimal || precision <= MAX_DECIMAL_DIGITS ? decimalLeaf(precision, scale) : textLeaf(type);
    }
    default:
      return [TEXT, encodeText];
  }
}

function textLeaf(type: DataType): Leaf {
  const write = textWriter(type);
  return [{ ...TEXT, textOf: type }, (value: Value) => encodeText(write(value))];
}

/** Lists the columns that are stored as text instead of as their own type. `schema` is in depth-first order. */
export function textTypesOf(schema: readonly SchemaElement[]): TextType[] {
  const found: TextType[] = [];
  let next = 0;
  const visit = (parents: readonly string[]): void => {
    const { name, num_children: children = 0, textOf: type } = schema[next++] as SchemaElement;
    const path = [...parents, name];
    // A path leaves out the root.
    if (type) found.push({ path: path.slice(1), type });
    for (let child = 0; child < children; child++) visit(path);
  };
  visit([]);
  return found;
}

/** Given strings, hyparquet-writer spends most of its time and memory on allocating a buffer for each value. */
function encodeText(text: string): Buffer {
  if (!text.isWellFormed()) throw new ValueError("the text holds half of a surrogate pair");
  return Buffer.from(text);
}

function checkDate(days: number): number {
  if ((days | 0) !== days) throw new ValueError("the date is too far from 1970 for Parquet");
  return days;
}

/** Throws `ValueError` if the count is not exact, or does not fit 64 bits. */
function countUnits(nanos: bigint, unit: Unit, fault: string): bigint {
  const count = nanos / NANOS_PER_UNIT[unit];
  if (count * NANOS_PER_UNIT[unit] === nanos && BigInt.asIntN(64, count) === count) return count;
  throw new ValueError(`${fault} = ${unit}`);
}

function decimalLeaf(precision: number, scale: number): Leaf {
  const limit = 10n ** BigInt(precision);
  const bytes = Math.ceil(((limit - 1n).toString(2).length + 1) / 8);
  const convert = (text: string): bigint => {
    const { unscaled, scale: own } = parseDecimal(text);
    // The exponent is capped, so that a value such as 1E+2000000000 does not build a huge number.
    const factor = 10n ** BigInt(Math.min(Math.abs(scale - own), precision + text.length));
    const scaled = own <= scale ? unscaled * factor : unscaled / factor;
    if ((own <= scale || scaled * factor === unscaled) && scaled < limit && scaled > -limit) return scaled;
    throw new ValueError(`${text} does not fit decimal(${precision}, ${scale})`);
  };
  return [{ type: "FIXED_LEN_BYTE_ARRAY", type_length: bytes, converted_type: "DECIMAL", precision, scale }, convert];
}
