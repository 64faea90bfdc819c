import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Row } from "@outfall/connector-api";
import { type DataType, type Value, ValueError } from "@outfall/connector-api";
import { compareDecimals, NANOS_PER_DAY, NANOS_PER_MILLI, textWriter } from "@outfall/connector-api/values";
import type { WriteOptions } from "@outfall/formats/tabular";
import { encodeCells, linesOf, type OutputColumn, type OutputFormat } from "@outfall/formats/tabular";
import { writeXlsxStream } from "hucre/xlsx";
import { EPOCH_SERIAL, FIRST_TRUE_SERIAL, LAST_SERIAL, MILLIS_PER_DAY } from "./cells.ts";

/** Excel's limits. The header takes one more row. */
const MAX_ROWS = 1_048_575;
const MAX_TEXT_LENGTH = 32_767;
/** Excel keeps 15 digits of a number. */
const MAX_EXACT = 999_999_999_999_999;
const FLUSH_BYTES = 256 * 1024;
const NUMBER_FORMATS: Partial<Record<DataType["kind"], string>> = {
  date: "yyyy-mm-dd",
  time: "hh:mm:ss",
  timestamp: "yyyy-mm-dd hh:mm:ss",
  // Without it, Excel shows 123456789012 as 1.23457E+11.
  bigint: "0",
};

type CellValue = string | number | boolean | null;

/** A workbook cannot be appended to, so rows are kept as lines of JSON until the last one is there. */
export function excelOutput(options: WriteOptions, columns: readonly OutputColumn[]): OutputFormat<Buffer> {
  const encoders = columns.map(({ type }) => {
    const [toNative, toText] = [nativeCell(type), textWriter(type)];
    return (value: Value): CellValue => (value === null ? null : (toNative(value) ?? textCell(toText(value))));
  });
  const headers = columns.map(({ name, type }) => ({
    header: textCell(name),
    numFmt: NUMBER_FORMATS[type.kind],
    width: 20,
  }));

  async function* toWorkbook(lines: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Uint8Array> {
    async function* rows(): AsyncGenerator<CellValue[]> {
      // `readline` drops the lines that it finds before it is iterated, so it is created only here.
      for await (const line of createInterface({ input: Readable.from(lines) })) yield JSON.parse(line);
    }
    yield* writeXlsxStream(rows(), {
      name: options.sheet_name,
      columns: headers,
    }) as unknown as AsyncIterable<Uint8Array>;
  }

  return {
    extension: "xlsx",
    flushBytes: FLUSH_BYTES,
    maxRows: MAX_ROWS,
    open: linesOf(
      ({ rows }) =>
        (out, index) => {
          const cells = encodeCells(rows[index] as Row, columns, encoders);
          if (cells.every((cell) => cell === null))
            throw new ValueError("a workbook cannot tell a row of only nulls from a blank row");
          out.utf8(JSON.stringify(cells));
        },
      "\n",
    ),
    createSerializer() {
      const all: Buffer[] = [];
      return {
        async serialize(pieces, isLast) {
          for (const piece of pieces) all.push(piece);
          return isLast ? buffer(Readable.from(toWorkbook(all.splice(0)))) : new Uint8Array();
        },
      };
    },
    joiner: {
      createPartSerializer: () => ({ serialize: async (pieces) => Buffer.concat(pieces) }),
      convert: toWorkbook,
    },
  };
}

/** Returns undefined for a value that Excel would change. Such a value is written as text. */
function nativeCell(type: DataType): (value: Value) => CellValue | undefined {
  const serial = (days: number): number | undefined =>
    days + EPOCH_SERIAL >= FIRST_TRUE_SERIAL && days + EPOCH_SERIAL < LAST_SERIAL + 1 ? days + EPOCH_SERIAL : undefined;
  const write = textWriter(type);
  switch (type.kind) {
    case "boolean":
    case "tinyint":
    case "smallint":
    case "int":
      return (value) => value as CellValue;
    case "bigint":
      return (value) => (Math.abs(Number(value)) <= MAX_EXACT ? Number(value) : undefined);
    case "float":
    case "double":
      return (value) => (Number.isFinite(value) && !Object.is(value, -0) ? Number(write(value)) : undefined);
    case "decimal":
      return (value) => {
        const number = Number(value);
        return Number.isFinite(number) && compareDecimals(number.toPrecision(15), value as string) === 0
          ? number
          : undefined;
      };
    case "date":
      return (value) => serial(value as number);
    case "time":
      return (value) => ((value as number) % 1e6 === 0 ? (value as number) / NANOS_PER_DAY : undefined);
    case "timestamp":
      return (value) =>
        (value as bigint) % NANOS_PER_MILLI === 0n
          ? serial(Number((value as bigint) / NANOS_PER_MILLI) / MILLIS_PER_DAY)
          : undefined;
    default:
      return () => undefined;
  }
}

/** A text cell is never run as a formula. Characters that XML cannot hold, or would change, are written as _x000D_. */
function textCell(text: string): string {
  if (text.length > MAX_TEXT_LENGTH) throw new ValueError(`an Excel cell holds at most ${MAX_TEXT_LENGTH} characters`);
  if (!text.isWellFormed()) throw new ValueError("the text holds half of a surrogate pair");
  return text.replace(
    /_(?=x[0-9a-f]{4}_)|[^\t\n -\ufffd]/gi,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
  );
}
