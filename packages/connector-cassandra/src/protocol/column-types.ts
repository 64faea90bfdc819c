import { type CqlType, SIMPLE_CQL_KINDS, SIMPLE_CQL_TYPES, tupleOf } from "../codecs/cql-type.ts";
import type { DriverType } from "./transport.ts";

const CODES = { custom: 0x00, list: 0x20, map: 0x21, set: 0x22, udt: 0x30, tuple: 0x31 } as const;

export function fromDriverType({ code, info }: DriverType): CqlType {
  switch (code) {
    case CODES.custom:
      return fromClassName(info as string);
    case CODES.list:
    case CODES.set:
      return { kind: code === CODES.list ? "list" : "set", element: fromDriverType(info as DriverType) };
    case CODES.map: {
      const [key, value] = info as [DriverType, DriverType];
      return { kind: "map", key: fromDriverType(key), value: fromDriverType(value) };
    }
    case CODES.tuple:
      return tupleOf((info as DriverType[]).map(fromDriverType));
    case CODES.udt: {
      const { fields } = info as { fields: { name: string; type: DriverType }[] };
      return { kind: "udt", fields: fields.map(({ name, type }) => ({ name, type: fromDriverType(type) })) };
    }
    default:
      return { kind: SIMPLE_CQL_KINDS.find((kind) => SIMPLE_CQL_TYPES[kind].code === code) ?? "blob" };
  }
}

/**
 * Protocol version 4 has no type code for durations and vectors. The server sends its class name instead, such as
 * `org.apache.cassandra.db.marshal.VectorType(org.apache.cassandra.db.marshal.FloatType , 3)`. An unknown class is
 * treated as a blob.
 */
function fromClassName(text: string): CqlType {
  const [, className, inside = ""] = /^[\w.]*?(\w+)(?:\((.*)\))?$/.exec(text) ?? [];
  const parameters = splitParameters(inside);
  const parameter = (index: number): CqlType => fromClassName(parameters[index] ?? "");
  switch (className) {
    case "FrozenType":
    case "ReversedType":
      return parameter(0);
    case "ListType":
    case "SetType":
      return { kind: className === "ListType" ? "list" : "set", element: parameter(0) };
    case "MapType":
      return { kind: "map", key: parameter(0), value: parameter(1) };
    case "VectorType":
      return { kind: "vector", element: parameter(0), dimension: Number(parameters[1]) };
    case "TupleType":
      return tupleOf(parameters.map(fromClassName));
    case "UserType": {
      // The keyspace and the type's name come first; each field is `hexName:class`.
      const fields = parameters.slice(2).map((field) => {
        const [hexName = "", fieldClass = ""] = field.split(/:(.*)/);
        return { name: Buffer.from(hexName, "hex").toString(), type: fromClassName(fieldClass) };
      });
      return { kind: "udt", fields };
    }
    default:
      return { kind: SIMPLE_CQL_KINDS.find((kind) => SIMPLE_CQL_TYPES[kind].className === className) ?? "blob" };
  }
}

function splitParameters(text: string): string[] {
  const parameters = [""];
  let depth = 0;
  for (const character of text) {
    if (character === "(") depth++;
    if (character === ")") depth--;
    if (character === "," && depth === 0) parameters.push("");
    else parameters[parameters.length - 1] += character;
  }
  return parameters.map((parameter) => parameter.trim());
}
