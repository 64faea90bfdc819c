// The built-in formats of messages. Any other name is an installed format.

import type { Value } from "@outfall/connector-api";
import { formatTimestamp } from "@outfall/connector-api/values";
import type { Traits } from "../core/traits.ts";
import { type ChangeEvent, readEvent } from "../debezium/event.ts";
import type { JsonStyle } from "../json/object-writer.ts";
import { readCanalEvents } from "./canal.ts";

/** Text, and the indexes of the rows between it. */
type Parts = (string | number)[];

export interface MessageFormat {
  readonly traits: Traits;
  /** The rows in a message of JSON. Absent for delimited text. Throws `ValueError`. */
  eventsIn?(json: unknown): ChangeEvent[];
  /** Wraps the rows of a change. An insert has only `after`, and a delete only `before`. */
  eventOf?(before?: number, after?: number): Parts;
  readonly formatterFor?: JsonStyle["formatterFor"];
}

const json: MessageFormat = {
  traits: { isJson: true },
  eventsIn: (value) => [value].flat().map((object) => ({ images: [{ kind: "INSERT", object }] })),
};

const debezium: MessageFormat = {
  traits: { holdsChanges: true, isConnect: true },
  eventsIn: (value) => [readEvent(value) ?? []].flat(),
  eventOf(before, after) {
    const op = before === undefined ? "c" : after === undefined ? "d" : "u";
    return ['{"before":', before ?? "null", ',"after":', after ?? "null", `,"op":"${op}"}`];
  },
  // Debezium ends a timestamp in text with a Z, and SeaTunnel skips an event whose timestamp has none.
  formatterFor: ({ kind }) =>
    kind === "timestamp" ? (value: Value) => `${formatTimestamp(value as bigint)}Z` : undefined,
};

const canal: MessageFormat = {
  traits: { holdsChanges: true, isJson: true },
  eventsIn: readCanalEvents,
  eventOf(before, after) {
    if (before !== undefined && after !== undefined)
      return ['{"data":[', after, '],"old":[', before, '],"type":"UPDATE"}'];
    return ['{"data":[', (after ?? before) as number, `],"type":"${after === undefined ? "DELETE" : "INSERT"}"}`];
  },
};

export const MESSAGE_FORMATS: ReadonlyMap<string, MessageFormat> = new Map([
  ["json", json],
  ["text", { traits: { isHive: true } }],
  ["debezium_json", debezium],
  ["canal_json", canal],
]);
