// An installed format reads each message like a small file.

import { type Column, type Field, isValueError } from "@outfall/connector-api";
import type { ReadOptions } from "../core/options.ts";
import { loadRecordReader, type Records, Scan } from "../records/reader.ts";
import { BatchBuilder, type DecodedRows } from "../values/batch-builder.ts";
import { mergeFields } from "../values/merge-types.ts";
import { addKeyedTombstone } from "./events.ts";
import { type Messages, NO_EXTRAS } from "./messages.ts";
import type { MessageReadOptions } from "./options.ts";

/** Bad messages are left for the reader to report. */
export async function columnsOfRecords(source: Records, values: readonly (Buffer | null)[]): Promise<readonly Field[]> {
  let columns: readonly Field[] = [];
  for (const value of values) {
    try {
      if (value) columns = mergeFields(columns, await new Scan(source, [value]).columns());
    } catch (error) {
      if (!isValueError(error)) throw error;
    }
  }
  return columns;
}

export async function loadRecordDecoder(
  source: Records,
  options: MessageReadOptions,
  readOptions: ReadOptions,
  columns: readonly Column[],
): Promise<(messages: Messages) => Promise<DecodedRows>> {
  const readerFor = await loadRecordReader(readOptions, columns);
  return async (messages) => {
    const input = { ...NO_EXTRAS, name: messages.source, option: "format" };
    const batch = new BatchBuilder(input, "offset");
    let last: { fields?: readonly Field[]; read: ReturnType<typeof readerFor> } | undefined;
    for (const [index, value] of messages.values().entries()) {
      const offset = messages.offsets[index] as number;
      try {
        if (!value) {
          addKeyedTombstone(batch, offset, messages.keyAt(index), options, columns);
          continue;
        }
        const scan = new Scan(source, [value]);
        for await (const record of scan.records()) {
          if (!last || last.fields !== scan.fields) last = { fields: scan.fields, read: readerFor(input, scan.fields) };
          batch.add(offset, last.read(record));
        }
      } catch (error) {
        if (!isValueError(error)) throw error;
        batch.add(offset, { reason: error.message, text: value?.toString() });
      }
    }
    return batch.build();
  };
}
