import { ValueError } from "@outfall/connector-api";
import { isJsonObject, jsonToText } from "@outfall/connector-api/values";
import { type ChangeEvent, dottedName } from "../debezium/event.ts";

/** The types of events that remove rows without naming them. */
const UNLISTED_DELETES = ["TRUNCATE", "ERASE"];

/** Empty for a statement that changes no rows, which may name any table or none. */
export function tableOfCanalEvent(json: unknown): string {
  const changesRows = isJsonObject(json) && (json.data || UNLISTED_DELETES.includes(String(json.type)));
  return changesRows ? dottedName(json, ["database", "table"]) : "";
}

/** One message of Canal holds the rows of one statement. A statement that changes no rows has none. Throws `ValueError`. */
export function readCanalEvents(json: unknown): ChangeEvent[] {
  if (!isJsonObject(json) || typeof json.type !== "string") throw new ValueError("expected a Canal change event");
  const { type, data, old } = json;
  if (type !== "INSERT" && type !== "UPDATE" && type !== "DELETE") {
    if (!data && !UNLISTED_DELETES.includes(type)) return [];
    throw new ValueError(`its "type" is ${jsonToText(type)}, and only INSERT, UPDATE and DELETE can be applied`);
  }
  // SeaTunnel writes one object instead of a list.
  return [data].flat().map((object, index): ChangeEvent => {
    if (!isJsonObject(object)) throw new ValueError(`the event lacks the "data" for its ${type}`);
    if (type !== "UPDATE") return { images: [{ kind: type, object }] };
    // "old" has only the columns that have changed.
    const changed: unknown = [old].flat()[index];
    const before = isJsonObject(changed) ? [{ kind: "UPDATE_BEFORE" as const, object: { ...object, ...changed } }] : [];
    return { images: [...before, { kind: "UPDATE_AFTER", object }] };
  });
}
