import { type DataType, plainType, type Value } from "../data/types.ts";
import { ValueError } from "../errors/errors.ts";
import { SCALARS } from "./scalar-text.ts";
import { jsonReader, jsonWriter } from "./value-json.ts";

// Values as the fields of a delimited file: as in JSON, but bytes are hexadecimal and a timestamp has no "T".

const HEX = /^[0\\]x([0-9a-f]*)$/i;
const TRUE_WORD = /^(true|t|yes|y|1)$/i;
const FALSE_WORD = /^(false|f|no|n|0)$/i;

/** For every type but `string`, spaces around the text are ignored and blank text is null. Throws `ValueError`. */
export function textReader(type: DataType): (text: string) => Value {
  const { kind } = plainType(type);
  if (kind === "string") return (text) => text;
  const own = kind === "bytes" ? parseHex : kind === "boolean" ? parseTruthWord : undefined;
  const parse = own ?? SCALARS[kind]?.parse ?? jsonReader(type);
  return (text) => {
    const trimmed = text.trim();
    return trimmed === "" ? null : parse(trimmed);
  };
}

/** For values other than null. */
export function textWriter(type: DataType): (value: Value) => string {
  const { kind } = plainType(type);
  if (kind === "bytes") return (value) => `0x${Buffer.from(value as Uint8Array).toString("hex")}`;
  const format = (SCALARS[kind]?.format as ((value: Value) => string) | undefined) ?? jsonWriter(type);
  return kind === "timestamp" ? (value) => format(value).replace("T", " ") : format;
}

function parseHex(text: string): Uint8Array {
  const digits = HEX.exec(text)?.[1];
  if (digits === undefined || digits.length % 2 === 1)
    throw new ValueError("expected hexadecimal bytes such as 0x1f2e");
  return Buffer.from(digits, "hex");
}

function parseTruthWord(text: string): boolean {
  if (TRUE_WORD.test(text)) return true;
  if (FALSE_WORD.test(text)) return false;
  throw new ValueError("expected true or false");
}
