// The built-in formats of messages. Any other name is an installed format.

import type { Value } from "@outfall/connector-api";
import { formatTimestamp, isJsonObject } from "@outfall/connector-api/values";
import type { Traits } from "../core/traits.ts";
import { type ChangeEvent, readEvent, sourceOf, tableOfEvent } from "../debezium/event.ts";
import type { JsonStyle } from "../json/object-writer.ts";
import { readCanalEvents, tableOfCanalEvent } from "./canal.ts";

/** Text, and the indexes of the rows between it. */
type Parts = (string | number)[];

export interface MessageFormat {
  readonly traits: Traits;
  /** The rows in a message of JSON. Absent for delimited text. Throws `ValueError`. */
  eventsIn?(json: unknown): ChangeEvent[];
  /** The dotted name of a change event's table, which is empty if the event names none. */
  tableOf?(json: unknown): string;
  /** Whether the old values of this event's delete may be invented, except for those in the message's key. */
  inventsOldValues?(json: unknown, others: readonly unknown[]): boolean;
  /** Wraps the rows of a change. An insert has only `after`, and a delete only `before`. */
  eventOf?(before?: number, after?: number): Parts;
  readonly formatterFor?: JsonStyle["formatterFor"];
}

/** Takes a key or a value out of the envelope of Kafka Connect's JSON converter, if it has one. */
export function unwrap(json: unknown): { readonly object: unknown; readonly rowSchema?: unknown } {
  const isWrapped =
    isJsonObject(json) && "payload" in json && isJsonObject(json.schema) && json.schema.type === "struct";
  return isWrapped && Object.keys(json).length === 2
    ? { object: json.payload, rowSchema: json.schema }
    : { object: json };
}

const json: MessageFormat = {
  traits: { isJson: true },
  eventsIn: (value) =>
    [value].flat().map((one) => {
      const { object, rowSchema } = unwrap(one);
      return { images: [{ kind: "INSERT", object }], rowSchema };
    }),
};

const debezium: MessageFormat = {
  traits: { holdsChanges: true, isConnect: true },
  eventsIn: (value) => [readEvent(value) ?? []].flat(),
  tableOf: tableOfEvent,
  // Without REPLICA IDENTITY FULL, PostgreSQL's connector fills the other columns with their defaults, or else with zeros.
  inventsOldValues(value, others) {
    const { connector } = sourceOf(value);
    return connector ? connector === "postgresql" : others.every((other) => !other || String(other) === "0");
  },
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
  tableOf: tableOfCanalEvent,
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
