import { type DataType, isValueError, type Value, ValueError } from "@outfall/connector-api";
import { type JsonReader, jsonReader, jsonToText, parseJson } from "@outfall/connector-api/values";
import { type CqlType, isSimple, SIMPLE_CQL_KINDS, type SimpleCqlKind, toDataType } from "./cql-type.ts";
import { compileEncoder } from "./encode.ts";
import type { Encoder } from "./encode-simple.ts";
import { parseLiteral, type SimpleParser } from "./literal.ts";
import { sortInside } from "./order.ts";
import { simpleParser, type TextStyle } from "./simple-text.ts";

/** Converts an input column's values for a CQL column. Both steps throw `ValueError`. */
export interface Conversion {
  /** Set when the input is text and the column is not. Runs before `encode`, and may return null. */
  readonly parse?: (text: string) => Value;
  readonly encode: Encoder;
}

/** Returns undefined if the types are incompatible. Text is compatible with every type. */
export function compileConversion(source: DataType, target: CqlType, style: TextStyle = {}): Conversion | undefined {
  const isParsed = source.kind === "string" && target.kind !== "text" && target.kind !== "ascii";
  const encode = compileEncoder(isParsed ? toDataType(target) : source, target);
  return encode && { parse: isParsed ? parserFor(target, style) : undefined, encode };
}

function parserFor(type: CqlType, style: TextStyle): (text: string) => Value {
  const parse = isSimple(type) ? simpleParser(toDataType(type), style) : nestedParser(type, style);
  // DSBulk writes a duration of zero as an empty string, which it keeps distinct from null.
  const blank =
    type.kind === "blob" ? new Uint8Array() : type.kind === "duration" && style.dialect === "dsbulk" ? "0s" : null;
  return (text) => {
    const trimmed = text.trim();
    return trimmed === "" ? blank : parse(trimmed);
  };
}

/** Parses JSON (from Outfall or DSBulk) or a CQL literal (from cqlsh). Text that is valid as both means the same. */
function nestedParser(type: CqlType, style: TextStyle): (text: string) => Value {
  const readJson = jsonReader(toDataType(type), { readerFor: (inner) => jsonScalarReader(inner, style) });
  const parsers = new Map(SIMPLE_CQL_KINDS.map((kind) => [kind, simpleParser(toDataType({ kind }), style)]));
  const parseSimple: SimpleParser = (kind: SimpleCqlKind, text) => parsers.get(kind)?.(text) ?? null;
  const fromLiteral = (text: string): Value => sortInside(type, parseLiteral(type, text, parseSimple));
  if (style.dialect === "cqlsh") return fromLiteral;

  return (text) => {
    const json = attempt(() => parseJson(text));
    const value = json instanceof ValueError ? json : attempt(() => sortInside(type, readJson(json)));
    if (!(value instanceof ValueError)) return value;
    const literal = attempt(() => fromLiteral(text));
    if (!(literal instanceof ValueError)) return literal;
    throw json instanceof ValueError
      ? new ValueError(`it is neither JSON nor a CQL literal: ${literal.message}`)
      : value;
  };
}

/** Blobs keep the default reader, because bytes in JSON are always base64. */
function jsonScalarReader(type: DataType, style: TextStyle): JsonReader | undefined {
  if (!["float", "double", "timestamp"].includes(type.kind)) return undefined;
  const parse = simpleParser(type, style);
  return (json) => parse(jsonToText(json).trim() || '""');
}

function attempt<T>(action: () => T): T | ValueError {
  try {
    return action();
  } catch (error) {
    if (!isValueError(error)) throw error;
    return error;
  }
}
