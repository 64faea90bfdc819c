// The fast path of JSON messages: they are joined into lines, which the scanner of JSON Lines then reads.
import { isUtf8 } from "node:buffer";
import type { Column, RowBatch } from "@outfall/connector-api";
import type { BytePath } from "@outfall/connector-api/bytes";
import { namesOf } from "../core/columns.ts";
import type { InputFacts } from "../core/input.ts";
import { JsonScanner } from "../json/scanner.ts";
import { ByteReader } from "../text/byte-reader.ts";
import { LINE_FEED } from "../text/scanner.ts";

export interface Messages {
  /** For error messages, such as "orders, partition 2". */
  readonly source: string;
  /** Null for a tombstone. */
  readonly values: readonly (Buffer | null)[];
  readonly offsets: readonly number[];
}

/** The function returns nothing unless each message is one regular object on one line. */
export function jsonByteDecoder(
  columns: readonly Column[],
  input: InputFacts,
  bytePath: BytePath,
): (messages: Messages) => RowBatch | undefined {
  const reader = new ByteReader(new JsonScanner(namesOf(columns)), columns, [...columns.keys()], input, bytePath);
  return ({ source, values, offsets }) => {
    if (!reader.wantsChunk()) return undefined;
    const lines = joinLines(values);
    if (!isUtf8(lines)) return undefined;
    const scanned = reader.scan(lines, { line: 0, firstLine: 0, endLine: Infinity });
    // As many rows as lines means that no message is empty, and as many lines as messages that none has a line break.
    const isWhole = scanned.length === lines.length && scanned.nextLine === values.length;
    if (!isWhole || scanned.lines.length !== values.length) return undefined;
    return reader.toBatch(scanned, { source, unit: "offset", numbers: offsets });
  };
}

function joinLines(values: Messages["values"]): Buffer {
  const lines = Buffer.allocUnsafeSlow(values.reduce((sum, value) => sum + (value?.length ?? 0) + 1, 0));
  let at = 0;
  for (const value of values) {
    if (value) lines.set(value, at);
    at += value?.length ?? 0;
    lines[at++] = LINE_FEED;
  }
  return lines;
}
