import { type DataType, type Field, isValueError, type Value, ValueError } from "@outfall/connector-api";
import {
  formatType,
  indexOfName,
  type JsonReader,
  jsonReader,
  jsonToText,
  jsonWriter,
  parseJson,
  parseTimestamp,
  textReader,
  textWriter,
} from "@outfall/connector-api/values";
import type { ReadOptions } from "../core/options.ts";
import { isTemporal, loadPatterns, PATTERN_OPTIONS, type TemporalKind } from "./date-pattern.ts";
import { fromUnits } from "./time-units.ts";

const WHOLE_NUMBER = /^-?\d{1,30}$/;
const readDays = textReader({ kind: "int" });

/** For formats that have their own types: a type, and the function that reads a raw value of that type. */
export interface TypedReader {
  readonly type: DataType;
  /** Throws `ValueError`. */
  read(raw: unknown): Value;
}

export type TypedField = TypedReader & { readonly name: string };

/** Creates readers of single values that apply the date and time options. The readers throw `ValueError`. */
export interface CellReaders {
  fromText(column: Field): (text: string) => Value;
  fromJson(column: Field): JsonReader;
}

export async function loadCellReaders(options: ReadOptions): Promise<CellReaders> {
  const patterns = await loadPatterns(options, "read");
  const { epoch_units: units = {}, file_format_type: format } = options;

  function temporalReader(kind: TemporalKind, column: string): (text: string) => Value {
    const unit = Object.values(units)[indexOfName(column, Object.keys(units))] ?? options.epoch_unit;
    const pattern = patterns[kind];
    const readIso =
      kind === "timestamp" ? (text: string) => parseTimestamp(text, options.timezone) : textReader({ kind });
    return (written) => {
      const text = written.trim();
      if (text === "") return null;
      if (pattern) return pattern.parse(text);
      const isNumber = WHOLE_NUMBER.test(text);
      // Debezium always counts a date in days, but counts times and timestamps in several units.
      if (isNumber && kind === "date" && format === "debezium_json") return readDays(text);
      if (isNumber && kind !== "date" && unit) return fromUnits(kind, BigInt(text), unit);
      try {
        return readIso(text);
      } catch (error) {
        const option = isNumber && kind !== "date" ? "epoch_unit" : PATTERN_OPTIONS[kind];
        throw isValueError(error) ? new ValueError(`${error.message}; to read another form, set ${option}`) : error;
      }
    };
  }

  const readerFor = ({ kind }: DataType, column: string): JsonReader | undefined => {
    const read = isTemporal(kind) ? temporalReader(kind, column) : undefined;
    return read && ((json) => read(jsonToText(json)));
  };
  return {
    fromText: ({ name, type }) => (isTemporal(type.kind) ? temporalReader(type.kind, name) : textReader(type)),
    fromJson: ({ name, type }) =>
      jsonReader(type, { readerFor: (inner) => readerFor(inner, name), ignoreUnknownFields: true }),
  };
}

/** Reads a raw value of the input's field as a value of the column. Without a field, the raw value must be JSON. */
export function typedReader(field: TypedReader | undefined, column: Field, readers: CellReaders): JsonReader {
  if (!field) return readers.fromJson(column);
  const convert = converter(field.type, column, readers);
  return (raw) => convert(field.read(raw));
}

/** Converts from the input's own type to the type in the job's schema, by writing the value as text and parsing it. */
function converter(from: DataType, column: Field, readers: CellReaders): (value: Value) => Value {
  const to = column.type;
  if (isSameType(from, to)) return (value) => value;
  if (from.kind === "bytes" && to.kind === "string") return decodeUtf8;
  const write = to.kind === "string" ? textWriter(from) : jsonWriter(from);
  if (to.kind === "string") return (value) => (value === null ? null : write(value));
  const read = from.kind === "string" ? readers.fromJson(column) : jsonReader(to, { ignoreUnknownFields: true });
  return (value) => read(parseJson(write(value)));
}

/** Ignores `isInstant`, which does not change how a timestamp's value is represented. */
export function isSameType(a: DataType, b: DataType): boolean {
  return formatType(a) === formatType(b);
}

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function decodeUtf8(bytes: Value): Value {
  try {
    return bytes === null ? null : utf8.decode(bytes as Uint8Array);
  } catch (cause) {
    throw new ValueError("the bytes are not UTF-8 text", { cause });
  }
}
