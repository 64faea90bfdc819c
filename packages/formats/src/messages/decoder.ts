import { isUtf8 } from "node:buffer";
import { type Awaitable, type Column, isValueError, type RowBatch, ValueError } from "@outfall/connector-api";
import { countRows, isUnset } from "@outfall/connector-api/bytes";
import type { Format } from "../core/format.ts";
import type { ReadOptions } from "../core/options.ts";
import { jsonByteReader } from "../json/byte-reader.ts";
import { BatchBuilder, type DecodedRows } from "../values/batch-builder.ts";
import { type CellReaders, loadCellReaders } from "../values/cell-readers.ts";
import { RowReader } from "../values/row-reader.ts";
import { addKeyedTombstone, EventReader, hasKeyColumn, type Message, type PartitionState } from "./events.ts";
import { jsonByteDecoder } from "./json-bytes.ts";
import { messageColumnFiller, partIn } from "./message-columns.ts";
import { type Messages, NO_EXTRAS } from "./messages.ts";
import { asReadOptions, holdsChanges, isDelimited, isWholeText, type MessageReadOptions } from "./options.ts";
import { loadRecordDecoder } from "./records.ts";

/** A scanner takes at most 32,768 cells at a time. */
const MAX_CELLS = 30_000;

export interface MessageDecoder {
  /** The most messages to give `decode` at a time. */
  readonly maxMessages: number;
  /** Updates `state`, which must be that of the messages' partition. */
  decode(messages: Messages, state: PartitionState): Awaitable<DecodedRows>;
}

/** Adds the rows of one message. Throws `ValueError` if the message as a whole is bad. */
type AddMessage = (batch: BatchBuilder, message: Message, state: PartitionState) => void;

export async function loadMessageDecoder(
  options: MessageReadOptions,
  columns: readonly Column[],
): Promise<MessageDecoder> {
  const readOptions = await asReadOptions(options);
  const maxMessages = Math.ceil(MAX_CELLS / columns.length);
  // Fields without names must match the columns one by one.
  const isPositional = isWholeText(options) || isDelimited(options);
  const own = isPositional ? columns.filter((column) => partIn(column, options) === undefined) : columns;
  const decode = await loadValueDecoder(options, readOptions, own);
  if (!options.message_columns) return { maxMessages, decode };
  const fill = messageColumnFiller(columns, own, options);
  return { maxMessages, decode: async (messages, state) => fill(await decode(messages, state), messages) };
}

async function loadValueDecoder(
  options: MessageReadOptions,
  readOptions: ReadOptions & { readonly format: Format },
  columns: readonly Column[],
): Promise<MessageDecoder["decode"]> {
  const { records, traits } = readOptions.format;
  if (records) return loadRecordDecoder(records, options, readOptions, columns);
  const cellReaders = await loadCellReaders(readOptions, columns);
  if (isWholeText(options))
    return rowDecoder((batch, { offset, key, text }) =>
      text === null && hasKeyColumn(options)
        ? addKeyedTombstone(batch, offset, key, options, columns)
        : batch.add(offset, [text]),
    );
  if (isDelimited(options)) return rowDecoder(textReader(options, columns, cellReaders));
  const events = new EventReader(options, readOptions, columns, cellReaders);
  const decodeRows = rowDecoder(events.add.bind(events));
  const byteReader =
    traits.isJson && !holdsChanges(options) && jsonByteReader(columns, NO_EXTRAS, readOptions, cellReaders);
  if (!byteReader) return decodeRows;
  const decodeBytes = jsonByteDecoder(byteReader);
  return (messages, state) => {
    const batch = decodeBytes(messages);
    // The scanner does not see the keys, which may hold what a value lacks.
    return batch && !(messages.hasObjectKeys && hasUnsetCell(batch, columns)) ? { batch } : decodeRows(messages, state);
  };
}

function hasUnsetCell(batch: RowBatch, columns: readonly Column[]): boolean {
  for (let row = countRows(batch) - 1; row >= 0; row--) {
    for (let column = 0; column < columns.length; column++) if (isUnset(batch, row, column)) return true;
  }
  return false;
}

function rowDecoder(add: AddMessage): MessageDecoder["decode"] {
  return (messages, state) => {
    const batch = new BatchBuilder({ ...NO_EXTRAS, name: messages.source }, "offset");
    for (const [index, value] of messages.values().entries()) {
      const offset = messages.offsets[index] as number;
      const text = value?.toString();
      try {
        if (value && !isUtf8(value)) throw new ValueError("the message is not UTF-8 text");
        add(batch, { offset, key: messages.keyAt(index), text: text ?? null }, state);
      } catch (error) {
        if (!isValueError(error)) throw error;
        batch.add(offset, { reason: error.message, text });
      }
    }
    return batch.build();
  };
}

/** SeaTunnel's text format has no quotes, and an empty field is null. */
function textReader(options: MessageReadOptions, columns: readonly Column[], cells: CellReaders): AddMessage {
  const readers = columns.map((column) => cells.fromText(column));
  const reader = new RowReader(columns, readers, String, NO_EXTRAS, cells);
  const indexes = [...columns.keys()];
  return (batch, { text, key, offset }) => {
    if (text === null) return addKeyedTombstone(batch, offset, key, options, columns);
    const fields = text.split(options.field_delimiter).map((field) => field || null);
    if (fields.length !== columns.length)
      throw new ValueError(`it has ${fields.length} fields instead of ${columns.length}`);
    batch.add(offset, reader.read(fields, indexes));
  };
}
