import type { DataType, RowBatch, Value } from "@outfall/connector-api";
import {
  ByteWriter,
  type CellConverter,
  columnOf,
  textPrinter,
  UNSET_CELL,
  type Vector,
} from "@outfall/connector-api/bytes";
import { isLongHexadecimal, jsonWriter } from "@outfall/connector-api/values";
import { inColumn, type OutputColumn } from "../core/output.ts";
import { copyPlainBytes } from "../text/find-byte.ts";
import type { WriteRow } from "../text/line-output.ts";
import { BACKSLASH } from "../text/scanner.ts";
import { timestampWithZ } from "../values/instants.ts";

const [QUOTE, LETTER_T, LETTER_Z, OPENING_BRACE, CLOSING_BRACE] = [0x22, 0x54, 0x5a, 0x7b, 0x7d];
const NULL = Buffer.from("null").readInt32BE();
const DATE_LENGTH = "2031-04-05".length;
/** For each byte that a JSON string cannot hold, its escape. */
const ESCAPES = Array.from({ length: BACKSLASH + 1 }, (_, byte) =>
  ByteWriter.of(JSON.stringify(String.fromCharCode(byte)).slice(1, -1)),
);

export interface JsonStyle {
  /** Overrides the text of a type, at any depth. */
  formatterFor?(type: DataType): ((value: Value) => string) | undefined;
  /** Whether a timestamp of this type ends in Z. */
  endsInZ?(type: DataType): boolean;
  /** Gets all text, which then never bypasses its value. Throws `ValueError`. */
  check?(text: string): string;
  /** Writes an unset cell as null. By default it is left out. */
  readonly hasAllMembers?: boolean;
  /** Writes a column that holds JSON as a value. By default it is a string. */
  readonly embedsJson?: boolean;
}

/** One column of one batch. */
interface Member {
  /** A comma, the name and a colon. */
  readonly key: ByteWriter;
  readonly vector: Vector;
  readonly convert: CellConverter | undefined;
  readonly isOptional: boolean;
  encode(value: Value): string;
}

/** Writes rows as JSON objects. */
export function objectWriter(columns: readonly OutputColumn[], style: JsonStyle): (batch: RowBatch) => WriteRow {
  const { formatterFor = () => undefined, endsInZ = () => false, check, hasAllMembers = false } = style;
  const compiled = columns.map(({ name, type, index }) => {
    const key = `,${JSON.stringify(name)}:`;
    // A `native` kind of JSON, such as PostgreSQL's `json`, keeps its exact text.
    const isEmbedded = style.embedsJson && type.kind === "string" && type.holds === "json" && !type.native;
    const write = isEmbedded
      ? embedded
      : valueWriter(type, (inner) => formatterFor(inner) ?? (endsInZ(inner) ? timestampWithZ : undefined));
    const encode = check ? (value: Value) => check(key + write(value)).slice(key.length) : write;
    return {
      key: ByteWriter.of(key),
      type,
      index,
      encode,
      readsBytes: !check && !isEmbedded && !formatterFor(type),
    };
  });
  return (batch) => {
    const members = compiled.map(({ key, type, index, encode, readsBytes }): Member => {
      const vector = columnOf(batch, index);
      const convert = readsBytes ? converterFor(vector, type, endsInZ(type)) : undefined;
      return { key, vector, encode, convert, isOptional: !hasAllMembers };
    });
    return (out, row) => writeObject(out, members, columns, row);
  };
}

function writeObject(out: ByteWriter, members: readonly Member[], columns: readonly OutputColumn[], row: number): void {
  const objectStart = out.length;
  let column = 0;
  try {
    for (; column < members.length; column++) {
      const { key, vector, convert, encode, isOptional } = members[column] as Member;
      const start = vector.start(row);
      if (start === UNSET_CELL && isOptional) continue;
      out.append(key);
      const valueStart = out.length;
      if (start < 0 && convert) out.int32(NULL);
      else if (!convert?.(vector.view, start, vector.end(row), out)) {
        out.length = valueStart;
        out.utf8(encode(vector.value(row)));
      }
    }
  } catch (error) {
    throw inColumn(error, columns[column]);
  }
  // The brace takes the place of the first comma.
  if (out.length === objectStart) out.claim(1);
  out.view.setUint8(objectStart, OPENING_BRACE);
  out.int8(CLOSING_BRACE);
}

/** A JSON string or null keeps its JSON text in a string. A reader would take it for a plain text or a missing value. */
function embedded(value: Value): string {
  if (typeof value !== "string" || !/^[[{tf\d-][^\n\r]*$/.test(value) || !value.isWellFormed())
    return JSON.stringify(value);
  try {
    JSON.parse(value);
    return value;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return JSON.stringify(value);
  }
}

function valueWriter(type: DataType, formatterFor: JsonStyle["formatterFor"]): (value: Value) => string {
  const write = jsonWriter(type, formatterFor);
  return type.kind === "bytes" ? (value) => markAsBase64(write(value)) : write;
}

/** Base64 such as "0x12" is also hexadecimal. It gets a final line break, which base64 allows, to tell the two apart. */
function markAsBase64(json: string): string {
  const text = json.slice(1, -1);
  return /^0x[0-9a-f]*$/i.test(text) || isLongHexadecimal(text) ? `"${text}\\n"` : json;
}

function converterFor({ encoding }: Vector, { kind }: DataType, endsInZ: boolean): CellConverter | undefined {
  if (encoding === "utf8") return writeString;
  const print = encoding && textPrinter(encoding);
  if (!print || !["string", "date", "timestamp"].includes(kind)) return print;
  return (source, start, end, out) => {
    out.int8(QUOTE);
    const textStart = out.length;
    if (!print(source, start, end, out)) return false;
    if (kind === "timestamp") out.view.setUint8(textStart + DATE_LENGTH, LETTER_T);
    if (endsInZ) out.int8(LETTER_Z);
    out.int8(QUOTE);
    return true;
  };
}

const writeString: CellConverter = (source, start, end, out) => {
  out.int8(QUOTE);
  for (let at = start; ; at++) {
    at = copyPlainBytes(source, at, end, out, QUOTE, BACKSLASH);
    if (at === end) break;
    out.append(ESCAPES[source.getUint8(at)] as ByteWriter);
  }
  out.int8(QUOTE);
  return true;
};
