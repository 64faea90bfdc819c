// Reads messages of JSON: plain objects and change events, with their keys and tombstones.
import { isUtf8 } from "node:buffer";
import { type Column, ValueError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { indexOfName, isJsonObject, jsonToText, parseJson } from "@outfall/connector-api/values";
import { namesOf } from "../core/columns.ts";
import type { ReadOptions } from "../core/options.ts";
import { fieldsOf } from "../debezium/connect-schema.ts";
import type { ChangeEvent } from "../debezium/event.ts";
import { imageReader } from "../debezium/reader.ts";
import { secondTable, shortName, tableFilter } from "../debezium/tables.ts";
import { addImages, type ObjectReader, withJson } from "../json/objects.ts";
import type { BatchBuilder } from "../values/batch-builder.ts";
import type { CellReaders } from "../values/cell-readers.ts";
import { readsAllColumns } from "../values/row-reader.ts";
import { MESSAGE_FORMATS, type MessageFormat, unwrap } from "./formats.ts";
import { NO_EXTRAS } from "./messages.ts";
import { holdsChanges, type MessageReadOptions } from "./options.ts";

/** A producer may switch between a few versions of a schema. */
const MAX_CACHED_READERS = 16;
/** Debezium adds this field to the keys of a topic that has several tables. It holds the name of the table's own topic. */
const TABLE_IN_KEY = "__dbz__physicalTableIdentifier";

/** What the earlier messages of a partition say about the next one. Stored in checkpoints. */
export interface PartitionState {
  /** The table of its change events. */
  table?: string;
  /** In base64: the key of the last message, if that was a change event which a tombstone may only repeat. */
  deletedKey?: string;
}

export interface Message {
  readonly offset: number;
  readonly key: Buffer | null;
  /** Null for a tombstone. */
  readonly text: string | null;
}

interface Key {
  readonly object: Record<string, unknown>;
  readonly rowSchema?: unknown;
}

function parseMessage(text: string): unknown {
  return parseJson(text.replace(/^\ufeff/, ""));
}

/** Nothing unless the key is a JSON object. */
export function parseKey(key: Buffer | null): Key | undefined {
  const text = key && isUtf8(key) ? key.toString() : "";
  const { object, rowSchema } = (text.startsWith("{") && withJson(text, unwrap).value) || {};
  return isJsonObject(object) ? { object, rowSchema } : undefined;
}

function tombstoneWithoutKey(): ValueError {
  const advice = `if its key is the column id, ${howToSet("source", "message_columns.id", "key")}`;
  return new ValueError(`the message is a tombstone, and its key does not name the row to delete; ${advice}`);
}

/** For a format whose keys have no fields. A message column then says which row to delete. Throws `ValueError`. */
export function addKeyedTombstone(
  batch: BatchBuilder,
  offset: number,
  key: Buffer | null,
  options: MessageReadOptions,
  columns: readonly Column[],
): void {
  if (!key || !hasKeyColumn(options)) throw tombstoneWithoutKey();
  batch.add(
    offset,
    columns.map(() => undefined),
    "DELETE",
  );
}

export function hasKeyColumn({ message_columns = {} }: MessageReadOptions): boolean {
  return Object.values(message_columns).includes("key");
}

export class EventReader {
  private readonly format: MessageFormat;
  private readonly names: readonly string[];
  private readonly isChosen: (table: string) => boolean;
  /** Like `isChosen`, but ignores the database in a pattern. */
  private readonly mayBeChosen: (table: string) => boolean;
  /** By the text of their schemas. */
  private readonly readers = new Map<string, ObjectReader>();

  constructor(
    private readonly options: MessageReadOptions,
    private readonly readOptions: ReadOptions,
    private readonly columns: readonly Column[],
    private readonly cells: CellReaders,
  ) {
    this.format = MESSAGE_FORMATS.get(options.format) as MessageFormat;
    this.names = namesOf(columns);
    this.isChosen = tableFilter(options.event_tables);
    this.mayBeChosen = tableFilter(options.event_tables?.map(shortName));
  }

  /** Adds the rows of one message. Throws `ValueError` if the message as a whole is bad. */
  add(batch: BatchBuilder, { offset, key, text }: Message, state: PartitionState): void {
    const { deletedKey } = state;
    state.deletedKey = undefined;
    const json = text === null ? null : parseMessage(text);
    // Older versions of Kafka Connect write a tombstone as an envelope with a null payload.
    if (text === null || (isJsonObject(json) && json.payload === null && json.schema === null)) {
      if (deletedKey !== (key?.toString("base64") ?? "")) this.addTombstone(batch, offset, key, state);
      return;
    }
    if (!holdsChanges(this.options)) {
      const ownKey = parseKey(key);
      for (const event of this.format.eventsIn?.(json) ?? []) this.addObject(batch, offset, event, ownKey);
      return;
    }
    // Debezium follows each delete with a tombstone, also if this job skips or rejects the delete.
    state.deletedKey = key?.toString("base64") ?? "";
    if (!this.isWanted(this.format.tableOf?.(json) ?? "", state)) return;
    const events = this.format.eventsIn?.(json) ?? [];
    if (events[0]?.images[0]?.kind !== "DELETE") state.deletedKey = undefined;
    for (const { images, rowSchema } of events) {
      const [first] = images;
      const known = first?.kind === "DELETE" ? this.knownOldValues(first.object, json, key) : undefined;
      const rows = images.map(({ kind, object }) => ({ kind, object: known ?? object, line: offset }));
      addImages(batch, rows, this.readerFor(rowSchema), known !== undefined);
    }
  }

  private isWanted(table: string, state: PartitionState): boolean {
    if (table === "" || this.options.event_tables) return this.isChosen(table);
    state.table ??= table;
    if (table !== state.table) throw secondTable(table, state.table);
    return true;
  }

  /** The key's fields fill the columns that the value lacks. */
  private addObject(batch: BatchBuilder, line: number, { images, rowSchema }: ChangeEvent, key?: Key): void {
    const object = images[0]?.object;
    const own = isJsonObject(object) ? Object.keys(object) : [];
    const added = this.columnsIn(key).filter(([name]) => indexOfName(name, own) < 0);
    const isFilled = added.length > 0 && isJsonObject(object);
    const image = { line, object: isFilled ? { ...Object.fromEntries(added), ...object } : object };
    addImages(batch, [image], this.readerFor(rowSchema, isFilled ? key?.rowSchema : undefined), true);
  }

  private isWantedTombstone(topic: unknown, { table }: PartitionState): boolean {
    const { event_tables: chosen } = this.options;
    const isNamed = typeof topic === "string" && topic.includes(".");
    if (!chosen) {
      if (isNamed && table && shortName(topic) !== shortName(table)) throw secondTable(topic, table);
      return true;
    }
    if (chosen.includes("*") || (isNamed && this.isChosen(topic))) return true;
    // The topic's name need not have the database that a pattern asks for.
    if (isNamed && !this.mayBeChosen(topic)) return false;
    throw new ValueError("the message is a tombstone without its delete event, so its table is unknown");
  }

  private addTombstone(batch: BatchBuilder, line: number, bytes: Buffer | null, state: PartitionState): void {
    const key = parseKey(bytes);
    if (!this.isWantedTombstone(key?.object[TABLE_IN_KEY], state)) return;
    const fields = this.columnsIn(key);
    if (fields.length === 0 && !(bytes && hasKeyColumn(this.options))) throw tombstoneWithoutKey();
    addImages(
      batch,
      [{ line, kind: "DELETE", object: Object.fromEntries(fields) }],
      this.readerFor(key?.rowSchema),
      true,
    );
  }

  /** Returns nothing if the whole old row can be trusted. */
  private knownOldValues(object: unknown, json: unknown, key: Buffer | null): object | undefined {
    const inKey = Object.keys(parseKey(key)?.object ?? {});
    if (this.options.whole_old_rows || inKey.length === 0 || !isJsonObject(object)) return undefined;
    const entries = Object.entries(object);
    const known = entries.filter(([name]) => inKey.includes(name));
    const others = entries.flatMap(([name, value]) => (inKey.includes(name) ? [] : [value]));
    return known.length > 0 && this.format.inventsOldValues?.(json, others) ? Object.fromEntries(known) : undefined;
  }

  private columnsIn(key: Key | undefined): [string, unknown][] {
    return Object.entries(key?.object ?? {}).filter(([name]) => indexOfName(name, this.names) >= 0);
  }

  /** A schema of Kafka Connect says how the values are encoded. */
  private readerFor(rowSchema: unknown, keySchema?: unknown): ObjectReader {
    const schemas = [rowSchema, keySchema].filter((schema) => schema !== undefined);
    const text = schemas.length > 0 ? jsonToText(schemas) : "";
    let reader = this.readers.get(text);
    if (reader) return reader;
    const all = schemas.flatMap((schema) => fieldsOf(schema));
    const fields = all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
    reader = imageReader(this.columns, fields, NO_EXTRAS, this.cells, readsAllColumns(this.readOptions));
    if (this.readers.size >= MAX_CACHED_READERS) this.readers.clear();
    this.readers.set(text, reader);
    return reader;
  }
}
