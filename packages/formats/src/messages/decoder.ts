import { isUtf8 } from "node:buffer";
import { type Awaitable, type Column, isValueError, type TargetTable, ValueError } from "@outfall/connector-api";
import { indexOfName, isJsonObject, jsonToText, parseJson } from "@outfall/connector-api/values";
import { declaredColumns, namesOf, plainFields, textColumns } from "../core/columns.ts";
import type { ReadOptions } from "../core/options.ts";
import { fieldsOf } from "../debezium/connect-schema.ts";
import type { ChangeEvent } from "../debezium/event.ts";
import { imageReader } from "../debezium/reader.ts";
import { jsonByteReader } from "../json/byte-reader.ts";
import { TypeFinder } from "../json/infer-types.ts";
import { addImages, type ObjectReader } from "../json/objects.ts";
import { BatchBuilder, type DecodedRows } from "../values/batch-builder.ts";
import { type CellReaders, loadCellReaders } from "../values/cell-readers.ts";
import { RowReader, readsAllColumns } from "../values/row-reader.ts";
import { withTargetTypes } from "../values/target-types.ts";
import { MESSAGE_FORMATS } from "./formats.ts";
import { jsonByteDecoder } from "./json-bytes.ts";
import { type Messages, NO_EXTRAS } from "./messages.ts";
import { asReadOptions, holdsChanges, isDelimited, type MessageReadOptions } from "./options.ts";
import { columnsOfRecords, loadRecordDecoder } from "./records.ts";

/** A scanner takes at most 32,768 cells at a time. */
const MAX_CELLS = 30_000;

export interface MessageDecoder {
  /** The most messages to give `decode` at a time. */
  readonly maxMessages: number;
  decode(messages: Messages): Awaitable<DecodedRows>;
}

/** Adds the rows of one message. Throws `ValueError` if the message as a whole is bad. */
type AddMessage = (batch: BatchBuilder, text: string, offset: number) => void;

/** `sample` is called only for `infer_schema`. Returns nothing if there are neither messages nor a target to go by. */
export async function inferColumns(
  options: MessageReadOptions,
  sample: () => Promise<readonly (Buffer | null)[]>,
  describeTarget?: () => Promise<TargetTable | undefined>,
): Promise<readonly Column[] | undefined> {
  const readOptions = await asReadOptions(options);
  if (readOptions.schema) return readOptions.schema.columns;
  if (isWholeText(options)) return textColumns(["content"]);
  const target = await describeTarget?.();
  const { records } = readOptions.format;
  const found =
    declaredColumns(readOptions) ??
    (records ? await columnsOfRecords(records, await sample()) : columnsIn(await sample(), options, !target));
  const columns = found.length > 0 ? found : target && textColumns(namesOf(target.columns));
  // Only the source knows that a number in a change event may count days.
  const typing = target && { ...target, parsesText: target.parsesText && !holdsChanges(options) };
  return columns && typing ? withTargetTypes(columns, typing, readOptions) : columns;
}

export async function loadMessageDecoder(
  options: MessageReadOptions,
  columns: readonly Column[],
): Promise<MessageDecoder> {
  const readOptions = await asReadOptions(options);
  const maxMessages = Math.ceil(MAX_CELLS / columns.length);
  const { records } = readOptions.format;
  if (records) return { maxMessages, decode: await loadRecordDecoder(records, readOptions, columns) };
  const cellReaders = await loadCellReaders(readOptions, columns);
  const add: AddMessage = isWholeText(options)
    ? (batch, text, offset) => batch.add(offset, [text])
    : isDelimited(options)
      ? textReader(options, columns, cellReaders)
      : objectReader(options, readOptions, columns, cellReaders);
  const isJson = readOptions.format.traits.isJson && !holdsChanges(options) && !isWholeText(options);
  const byteReader = isJson ? jsonByteReader(columns, NO_EXTRAS, readOptions, cellReaders) : undefined;
  const decodeBytes = byteReader && jsonByteDecoder(byteReader);

  function decodeRows(messages: Messages): DecodedRows {
    const { source, offsets } = messages;
    const batch = new BatchBuilder({ ...NO_EXTRAS, name: source }, "offset");
    for (const [index, value] of messages.values().entries()) {
      const offset = offsets[index] as number;
      const text = value?.toString();
      try {
        if (value && !isUtf8(value)) throw new ValueError("the message is not UTF-8 text");
        if (text !== undefined) add(batch, text, offset);
        else if (isWholeText(options)) batch.add(offset, [null]);
        // In change data, a tombstone only follows the event of its delete.
        else if (!holdsChanges(options)) throw new ValueError("the message is a tombstone, which has no value");
      } catch (error) {
        if (!isValueError(error)) throw error;
        batch.add(offset, { reason: error.message, text });
      }
    }
    return batch.build();
  }

  return {
    maxMessages,
    decode(messages) {
      const batch = decodeBytes?.(messages);
      return batch ? { batch } : decodeRows(messages);
    },
  };
}

/** Whether each message is one value, as in SeaTunnel when there is no schema. */
function isWholeText({ format, schema, column_names, infer_schema }: MessageReadOptions): boolean {
  return MESSAGE_FORMATS.has(format) && !schema?.columns.length && !column_names && !infer_schema;
}

/** SeaTunnel's text format has no quotes, and an empty field is null. */
function textReader(
  { field_delimiter }: MessageReadOptions,
  columns: readonly Column[],
  cells: CellReaders,
): AddMessage {
  const readers = columns.map((column) => cells.fromText(column));
  const reader = new RowReader(columns, readers, String, NO_EXTRAS, cells);
  const indexes = [...columns.keys()];
  return (batch, text, offset) => {
    const fields = text.split(field_delimiter).map((field) => field || null);
    if (fields.length !== columns.length)
      throw new ValueError(`it has ${fields.length} fields instead of ${columns.length}`);
    batch.add(offset, reader.read(fields, indexes));
  };
}

function objectReader(
  options: MessageReadOptions,
  readOptions: ReadOptions,
  columns: readonly Column[],
  cells: CellReaders,
): AddMessage {
  let last: { schemaText: string; reader: ObjectReader } | undefined;
  /** A Debezium event may have a schema, which says how its values are encoded. */
  function readerFor({ rowSchema }: ChangeEvent): ObjectReader {
    const schemaText = rowSchema === undefined ? "" : jsonToText(rowSchema);
    if (last?.schemaText === schemaText) return last.reader;
    const fields = rowSchema === undefined ? [] : fieldsOf(rowSchema);
    last = { schemaText, reader: imageReader(columns, fields, NO_EXTRAS, cells, readsAllColumns(readOptions)) };
    return last.reader;
  }
  return (batch, text, line) => {
    for (const event of eventsIn(text, options)) {
      const images = event.images.map((image) => ({ ...image, line }));
      addImages(batch, images, readerFor(event), !holdsChanges(options));
    }
  };
}

/** A plain JSON message counts as an insert, or as several if it is a list. Throws `ValueError`. */
function eventsIn(text: string, { format }: MessageReadOptions): ChangeEvent[] {
  return MESSAGE_FORMATS.get(format)?.eventsIn?.(parseJson(text.replace(/^\ufeff/, ""))) ?? [];
}

/** The keys of all the messages. Bad messages are left for the reader to report. */
function columnsIn(values: readonly (Buffer | null)[], options: MessageReadOptions, infersTypes: boolean): Column[] {
  const names: string[] = [];
  const finders: TypeFinder[] = [];
  for (const value of values) {
    try {
      for (const { images, rowSchema } of value ? eventsIn(value.toString(), options) : []) {
        if (rowSchema !== undefined) return plainFields(fieldsOf(rowSchema));
        for (const [key, json] of images.flatMap(({ object }) =>
          isJsonObject(object) ? Object.entries(object) : [],
        )) {
          if (indexOfName(key, names) < 0) finders[names.push(key) - 1] = new TypeFinder();
          finders[indexOfName(key, names)]?.add(json);
        }
      }
    } catch (error) {
      if (!isValueError(error)) throw error;
    }
  }
  return infersTypes
    ? finders.map((finder, at) => ({ name: names[at] as string, type: finder.type() }))
    : textColumns(names);
}
