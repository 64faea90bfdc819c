import {
  type DataType,
  type Field,
  plainType,
  type Row,
  type Value,
  ValueError,
  type ValueMap,
} from "@outfall/connector-api";
import { matchName } from "../connection/names.ts";
import { ByteWriter } from "./byte-writer.ts";
import { type CqlField, type CqlType, fixedLength } from "./cql-type.ts";
import { type Encoder, SIMPLE_ENCODERS } from "./encode-simple.ts";
import { encodeVint } from "./integers.ts";

export type { Encoder };

export const NULL_LENGTH = -1;

/** Writes a value after its 4-byte length. */
export function writeCell(out: ByteWriter, encode: Encoder, value: Value): void {
  if (value === null) {
    out.int32(NULL_LENGTH);
    return;
  }
  const start = out.beginCell();
  encode(out, value);
  out.endCell(start);
}

/** Returns nothing when values of the source type cannot be written to the target type. */
export function compileEncoder(sourceType: DataType, target: CqlType): Encoder | undefined {
  const source = plainType(sourceType);
  if (source.kind === "null") return refuseValue;
  switch (target.kind) {
    case "list":
    case "set":
    case "vector": {
      const element = source.kind === "array" && compileEncoder(source.element, target.element);
      if (!element) return undefined;
      if (target.kind !== "vector") return collectionEncoder(element);
      return vectorEncoder(element, target.dimension, fixedLength(target.element) !== undefined);
    }
    case "map": {
      if (source.kind !== "map") return undefined;
      const key = compileEncoder(source.key, target.key);
      const value = compileEncoder(source.value, target.value);
      return key && value && mapEncoder(key, value);
    }
    case "tuple":
    case "udt":
      return source.kind === "row" ? fieldsEncoder(source.fields, target) : undefined;
    default:
      return SIMPLE_ENCODERS[target.kind][source.kind];
  }
}

const refuseValue: Encoder = () => {
  throw new ValueError('a column of the type "null" holds a value');
};

function present(element: Value): NonNullable<Value> {
  if (element === null) throw new ValueError("a collection or vector in Cassandra cannot hold null");
  return element;
}

function collectionEncoder(encodeElement: Encoder): Encoder {
  return (out, value) => {
    out.int32((value as Row).length);
    for (const element of value as Row) writeCell(out, encodeElement, present(element));
  };
}

function mapEncoder(encodeKey: Encoder, encodeValue: Encoder): Encoder {
  return (out, value) => {
    out.int32((value as ValueMap).size);
    for (const [key, element] of value as ValueMap) {
      writeCell(out, encodeKey, present(key));
      writeCell(out, encodeValue, present(element));
    }
  };
}

function vectorEncoder(encodeElement: Encoder, dimension: number, isFixedLength: boolean): Encoder {
  const scratch = new ByteWriter();
  return (out, value) => {
    const elements = value as Row;
    if (elements.length !== dimension) {
      throw new ValueError(`the vector has ${elements.length} elements, and the column takes ${dimension}`);
    }
    for (const element of elements) {
      if (isFixedLength) {
        encodeElement(out, present(element));
        continue;
      }
      scratch.length = 0;
      encodeElement(scratch, present(element));
      out.bytes(encodeVint(BigInt(scratch.length)));
      out.bytes(scratch.buffer.subarray(0, scratch.length));
    }
  };
}

type CqlTypeWithFields = CqlType & { readonly fields: readonly CqlField[] };

/** For each source field, the name of its place. A tuple's fields match by position and a user type's by name. */
export function placeFields(source: readonly Field[], { kind, fields }: CqlTypeWithFields): (string | undefined)[] {
  const names = fields.map((field) => field.name);
  return source.map(({ name }, index) => (kind === "tuple" ? names[index] : matchName(name, names)));
}

/** Every source field must have a place. */
function fieldsEncoder(source: readonly Field[], target: CqlTypeWithFields): Encoder | undefined {
  if (target.kind === "tuple" && source.length !== target.fields.length) return undefined;
  const places = placeFields(source, target);
  if (places.includes(undefined) || new Set(places).size < places.length) return undefined;

  const fields: { index: number; encode: Encoder }[] = [];
  for (const { name, type } of target.fields) {
    const index = places.indexOf(name);
    const encode = compileEncoder(source[index]?.type ?? { kind: "null" }, type);
    if (!encode) return undefined;
    fields.push({ index, encode });
  }
  return (out, value) => {
    const row = value as Row;
    const endsEarly = row.length < source.length;
    const written = endsEarly ? fields.slice(0, fields.findLastIndex(({ index }) => index in row) + 1) : fields;
    for (const { index, encode } of written) writeCell(out, encode, row[index] ?? null);
  };
}
