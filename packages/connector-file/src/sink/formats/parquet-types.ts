import {
  type DataType,
  parseDecimal,
  plainType,
  type Row,
  type Value,
  ValueError,
  type ValueMap,
} from "@outfall/connector-api";
import type { ParquetWriteOptions } from "hyparquet-writer";
import { NANOS_PER_UNIT } from "../../spelling/time-units.ts";

type SchemaElement = NonNullable<ParquetWriteOptions["schema"]>[number];
type Unit = "MILLIS" | "MICROS" | "NANOS";

export interface ParquetColumn {
  /** The column and all inside it, depth first. */
  readonly schema: SchemaElement[];
  /** Gives what hyparquet-writer takes. Throws `ValueError` rather than round. */
  convert(value: Value): unknown;
}

type Leaf = [Omit<SchemaElement, "name">, ((value: never) => unknown)?];

export function toParquet(name: string, written: DataType, unit: Unit, isRequired = false): ParquetColumn {
  const { schema, convert } = describe(plainType(written), unit);
  const [own, ...inner] = schema;
  return {
    schema: [{ ...own, name, repetition_type: isRequired ? "REQUIRED" : "OPTIONAL" }, ...inner],
    convert(value) {
      if (value === null && isRequired) throw new ValueError("Parquet cannot hold a map whose key is null");
      return value === null ? null : convert(value);
    },
  };
}

function describe(type: DataType, unit: Unit): ParquetColumn {
  const group = (annotation: "LIST" | "MAP", name: string, parts: ParquetColumn[]): SchemaElement[] => [
    { name: "", converted_type: annotation, logical_type: { type: annotation }, num_children: 1 },
    { name, repetition_type: "REPEATED", num_children: parts.length },
    ...parts.flatMap((part) => part.schema),
  ];
  switch (type.kind) {
    case "array": {
      const element = toParquet("element", type.element, unit);
      return { schema: group("LIST", "list", [element]), convert: (value) => (value as Row).map(element.convert) };
    }
    case "map": {
      const [key, item] = [toParquet("key", type.key, unit, true), toParquet("value", type.value, unit)];
      return {
        schema: group("MAP", "key_value", [key, item]),
        convert: (value) => [...(value as ValueMap)].map(([k, v]) => ({ key: key.convert(k), value: item.convert(v) })),
      };
    }
    case "row": {
      const fields = type.fields.map(({ name, type }) => ({ name, ...toParquet(name, type, unit) }));
      return {
        schema: [{ name: "", num_children: fields.length }, ...fields.flatMap((field) => field.schema)],
        convert: (row) =>
          Object.fromEntries(fields.map((f, index) => [f.name, f.convert((row as Row)[index] ?? null)])),
      };
    }
    default: {
      const [element, convert = (value: unknown) => value] = leaf(type, unit);
      return { schema: [{ name: "", ...element }], convert: convert as ParquetColumn["convert"] };
    }
  }
}

function leaf(type: DataType, unit: Unit): Leaf {
  switch (type.kind) {
    case "boolean":
      return [{ type: "BOOLEAN" }];
    case "tinyint":
      return [{ type: "INT32", converted_type: "INT_8" }];
    case "smallint":
      return [{ type: "INT32", converted_type: "INT_16" }];
    case "int":
      return [{ type: "INT32" }];
    case "bigint":
      return [{ type: "INT64" }];
    case "float":
      return [{ type: "FLOAT" }];
    case "double":
      return [{ type: "DOUBLE" }];
    case "bytes":
      return [{ type: "BYTE_ARRAY" }];
    case "date":
      return [{ type: "INT32", converted_type: "DATE" }, checkDate];
    case "time":
      return [{ type: "INT64", logical_type: { type: "TIME", isAdjustedToUTC: false, unit: "NANOS" } }, BigInt];
    case "timestamp":
      return [
        { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC: false, unit } },
        (nanos: bigint) => countUnits(nanos, unit),
      ];
    default:
      // Parquet has no decimal whose values each have their own scale, so those stay text.
      if (type.kind === "decimal" && type.precision !== undefined) return decimalLeaf(type.precision, type.scale ?? 0);
      return [{ type: "BYTE_ARRAY", converted_type: "UTF8" }, encodeText];
  }
}

/** The library would do this with a buffer of its own for each value, which takes most of its time and memory. */
function encodeText(text: string): Buffer {
  if (!text.isWellFormed()) throw new ValueError("the text holds half of a surrogate pair");
  return Buffer.from(text);
}

function checkDate(days: number): number {
  if ((days | 0) !== days) throw new ValueError("the date is too far from 1970 for Parquet");
  return days;
}

function countUnits(nanos: bigint, unit: Unit): bigint {
  const count = nanos / NANOS_PER_UNIT[unit];
  if (count * NANOS_PER_UNIT[unit] === nanos && BigInt.asIntN(64, count) === count) return count;
  throw new ValueError(`the timestamp is too fine or too far from 1970 for parquet_timestamp_unit = ${unit}`);
}

function decimalLeaf(precision: number, scale: number): Leaf {
  const limit = 10n ** BigInt(precision);
  const bytes = Math.ceil(((limit - 1n).toString(2).length + 1) / 8);
  const convert = (text: string): bigint => {
    const { unscaled, scale: own } = parseDecimal(text);
    // The bound keeps an exponent in the billions from being worked out.
    const factor = 10n ** BigInt(Math.min(Math.abs(scale - own), precision + text.length));
    const scaled = own <= scale ? unscaled * factor : unscaled / factor;
    if ((own <= scale || scaled * factor === unscaled) && scaled < limit && scaled > -limit) return scaled;
    throw new ValueError(`${text} does not fit decimal(${precision}, ${scale})`);
  };
  return [{ type: "FIXED_LEN_BYTE_ARRAY", type_length: bytes, converted_type: "DECIMAL", precision, scale }, convert];
}
