// What the first messages of a topic say about its columns and its table.
import { type Column, optionError, type TargetTable } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { indexOfName, isJsonObject } from "@outfall/connector-api/values";
import { declaredColumns, namesOf, plainFields, textColumns } from "../core/columns.ts";
import { fieldsOf } from "../debezium/connect-schema.ts";
import type { ChangeEvent } from "../debezium/event.ts";
import { shortName, tableFilter } from "../debezium/tables.ts";
import { TypeFinder } from "../json/infer-types.ts";
import { withJson } from "../json/objects.ts";
import { withTargetTypes } from "../values/target-types.ts";
import { parseKey } from "./events.ts";
import { MESSAGE_FORMATS } from "./formats.ts";
import { withMessageColumns } from "./message-columns.ts";
import type { Messages } from "./messages.ts";
import { asReadOptions, holdsChanges, isWholeText, type MessageReadOptions } from "./options.ts";
import { columnsOfRecords } from "./records.ts";

/** Fetches the first messages. It is called only if they are needed. */
type Sample = () => Promise<readonly Messages[]>;

/** Returns nothing if there are neither messages nor a target to go by. */
export async function inferColumns(
  options: MessageReadOptions,
  sample: Sample,
  describeTarget?: () => Promise<TargetTable | undefined>,
): Promise<readonly Column[] | undefined> {
  const readOptions = await asReadOptions(options);
  if (readOptions.schema) return withMessageColumns(readOptions.schema.columns, options);
  if (isWholeText(options)) return withMessageColumns(textColumns(["content"]), options);
  const target = await describeTarget?.();
  const { records } = readOptions.format;
  const found =
    declaredColumns(readOptions) ??
    (records
      ? await columnsOfRecords(
          records,
          (await sample()).flatMap((messages) => messages.values()),
        )
      : columnsIn(await sample(), options, target));
  const columns = found.length > 0 ? found : target && textColumns(namesOf(target.columns));
  if (!columns) return undefined;
  const all = withMessageColumns(columns, options);
  // Only the source knows that a number in a change event may count days.
  const typing = target && { ...target, parsesText: target.parsesText && !holdsChanges(options) };
  return typing ? withTargetTypes(all, typing, readOptions) : all;
}

/** The table of each topic's change events. Throws `OptionsError` if a topic has several, and the job chooses none. */
export async function tablesOfTopics(options: MessageReadOptions, sample: Sample): Promise<Record<string, string>> {
  const tableOf = MESSAGE_FORMATS.get(options.format)?.tableOf;
  if (!tableOf || options.event_tables) return {};
  const firsts = new Map<string, string>();
  for (const messages of await sample()) {
    const { topic } = messages.partition;
    for (const table of readAll(messages, (json) => [tableOf(json)].filter(Boolean))) {
      const first = firsts.get(topic) ?? table;
      firsts.set(topic, first);
      if (table === first) continue;
      const advice = `Read each table with its own job or table_list entry: ${howToSet("source", "event_tables", shortName(first))}.`;
      throw optionError("topic", `"${topic}" has events of ${first} and of ${table}.`, advice);
    }
  }
  return Object.fromEntries(firsts);
}

/** Reads no further than the caller does. Bad messages are left for the reader to report. */
function* readAll<T>(messages: Messages, read: (json: unknown) => readonly T[]): Generator<T> {
  for (const value of messages.values())
    yield* withJson(value?.toString().replace(/^\ufeff/, "") ?? "", read).value ?? [];
}

/** The fields of the first schema, or else those of all values. */
function valueColumns(sample: readonly Messages[], options: MessageReadOptions, infersTypes: boolean): Column[] {
  const { eventsIn, tableOf } = MESSAGE_FORMATS.get(options.format) ?? {};
  const isChosen = tableFilter(options.event_tables);
  function read(json: unknown): { images: ChangeEvent["images"]; fields?: Column[] }[] {
    const events = isChosen(tableOf?.(json) ?? "") ? (eventsIn?.(json) ?? []) : [];
    return events.map(({ images, rowSchema }) => ({
      images,
      fields: rowSchema === undefined ? undefined : plainFields(fieldsOf(rowSchema)),
    }));
  }
  const names: string[] = [];
  const finders: TypeFinder[] = [];
  for (const messages of sample) {
    for (const { images, fields } of readAll(messages, read)) {
      if (fields) return fields;
      for (const [key, json] of images.flatMap(({ object }) => (isJsonObject(object) ? Object.entries(object) : []))) {
        if (indexOfName(key, names) < 0) finders[names.push(key) - 1] = new TypeFinder();
        finders[indexOfName(key, names)]?.add(json);
      }
    }
  }
  return infersTypes
    ? finders.map((finder, at) => ({ name: names[at] as string, type: finder.type() }))
    : textColumns(names);
}

/** The columns of the values, and those fields of the keys that the target has. */
function columnsIn(sample: readonly Messages[], options: MessageReadOptions, target?: TargetTable): Column[] {
  const columns = valueColumns(sample, options, !target);
  if (!target || columns.length === 0) return columns;
  const keys = sample.flatMap((messages) => messages.offsets.map((_, index) => parseKey(messages.keyAt(index))));
  const inKeys = [...new Set(keys.flatMap((key) => Object.keys(key?.object ?? {})))];
  const isAdded = (name: string): boolean => indexOfName(name, inKeys) >= 0 && indexOfName(name, namesOf(columns)) < 0;
  return [...columns, ...textColumns(namesOf(target.columns).filter(isAdded))];
}
