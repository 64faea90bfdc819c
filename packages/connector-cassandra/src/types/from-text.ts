import { type DataType, isValueError, readLiteral, textReader, type Value, ValueError } from "@outfall/connector-api";
import { type CqlType, toDataType } from "./cql-type.ts";
import { compileEncoder, type Encoder } from "./encode.ts";

/** How an input column's values get into a CQL column. Both steps throw `ValueError`. */
export interface Conversion {
  /** For text that stands for a value of another type. Comes before `encode`, and may give null. */
  readonly parse?: (text: string) => Value;
  readonly encode: Encoder;
}

const TEMPORAL_ADVICE =
  "; to read another form, give the source a schema and its date_format, time_format or datetime_format";

/** Text can go to a column of any type. Returns nothing when another type's values cannot. */
export function compileConversion(source: DataType, target: CqlType): Conversion | undefined {
  const isParsed = source.kind === "string" && target.kind !== "text" && target.kind !== "ascii";
  const encode = compileEncoder(isParsed ? toDataType(target) : source, target);
  return encode && { parse: isParsed ? parserFor(toDataType(target)) : undefined, encode };
}

function parserFor(type: DataType): (text: string) => Value {
  const read = textReader(type);
  switch (type.kind) {
    case "string":
      return (text) => text.trim() || null;
    case "bytes":
      return (text) => (/^[0\\]x[0-9a-f]*$/i.test(text) ? read(text) : readLiteral(type, text));
    case "date":
    case "time":
    case "timestamp":
      return (text) => {
        try {
          return read(text);
        } catch (error) {
          throw isValueError(error) ? new ValueError(error.message + TEMPORAL_ADVICE) : error;
        }
      };
    default:
      return read;
  }
}
