import { type DataType, isValueError, type TextDialect, type Value, ValueError } from "@outfall/connector-api";
import { readLiteral } from "@outfall/connector-api/options";
import {
  NANOS_PER_MILLI,
  parseDecimal,
  parseTimestamp,
  type TimeZone,
  textReader,
} from "@outfall/connector-api/values";

export interface TextStyle {
  readonly dialect?: TextDialect;
  readonly zone?: TimeZone;
}

const TEMPORAL_ADVICE =
  "; to read another form, give the source a schema and its date_format, time_format or datetime_format";
const HEX = /^[0\\]x[0-9a-f]*$/i;
const WHOLE_NUMBER = /^-?\d{1,19}$/;
/** A number with at most this many digits is always stored without losing a digit. */
const SAFE_DIGITS = { float: 6, double: 15 };
/** `toPrecision` allows 100 digits, and `exactly` needs three extra. */
const MAX_DIGITS = 97;

/** Parses trimmed, non-empty text as a type that is not nested. The parser throws `ValueError`. */
export function simpleParser(type: DataType, style: TextStyle): (text: string) => Value {
  const { kind } = type;
  const read = textReader(type);
  switch (kind) {
    case "float":
    case "double":
      return (text) => exactly(kind, text, read(text) as number);
    case "bytes":
      return (text) => (isHexadecimal(text, style) ? read(text) : readLiteral(type, text));
    case "date":
      // For a year outside Python's range, cqlsh prints the days (or, in a timestamp, milliseconds) since 1970.
      return withAdvice((text) => (style.dialect === "cqlsh" && WHOLE_NUMBER.test(text) ? Number(text) : read(text)));
    case "time":
      return withAdvice(read);
    case "timestamp":
      return withAdvice((text) => {
        if (style.dialect !== "cqlsh") return parseTimestamp(text, style.zone);
        if (WHOLE_NUMBER.test(text)) return BigInt(text) * NANOS_PER_MILLI;
        return parseTimestamp(
          text.replace(/^\d{1,3}(?=-)/, (year) => year.padStart(4, "0")),
          style.zone,
        );
      });
    default:
      return read;
  }
}

function isHexadecimal(text: string, { dialect }: TextStyle): boolean {
  if (dialect === "dsbulk" || !HEX.test(text)) return false;
  if (dialect === "json" && text.length % 4 === 0 && text.startsWith("0")) {
    throw new ValueError("this could be hexadecimal or base64; for base64, give the source a schema");
  }
  return true;
}

function withAdvice(parse: (text: string) => Value): (text: string) => Value {
  return (text) => {
    try {
      return parse(text);
    } catch (error) {
      const isAboutForm = isValueError(error) && error.message.startsWith("expected");
      throw isAboutForm ? new ValueError(error.message + TEMPORAL_ADVICE) : error;
    }
  };
}

/** Throws unless the stored number is correct to the last written digit. Even 0.1 is not exact in binary. */
function exactly(kind: "float" | "double", text: string, number: number): number {
  const isShort = text.length <= SAFE_DIGITS[kind] && !text.includes("e") && !text.includes("E");
  if (isShort || !Number.isFinite(number) || String(number) === text) return number;
  const written = parseDecimal(text);
  if (written.unscaled === 0n) return number;
  const digits = String(written.unscaled).replace(/^-|0+$/g, "").length;
  if (number !== 0 && digits <= MAX_DIGITS) {
    const stored = parseDecimal(number.toPrecision(digits + 3));
    const scale = Math.max(written.scale, stored.scale);
    const [a, b] = [written, stored].map((part) => part.unscaled * 10n ** BigInt(scale - part.scale)) as [
      bigint,
      bigint,
    ];
    const lastDigit = 10n ** BigInt(String(a).replace("-", "").length - digits);
    if (a - b < lastDigit && b - a < lastDigit) return number;
  }
  throw new ValueError(`a ${kind} cannot hold all digits of the number, and would store ${number}`);
}
