import type { Row } from "@outfall/connector-api";
import { hasWholeKey, isCounter } from "../connection/catalog.ts";
import type { Target, TargetColumn } from "./target.ts";

// A row of the input holds two things that the server keeps apart: a row, and its partition's static values.

const EMPTY_COLLECTION = /^(\[\]|\{\})$/;

/** The key and the columns of a row, if rows are written. */
export function regularPart({ table, columns }: Target): TargetColumn[] | undefined {
  const part = columns.filter(({ role }) => role !== "static");
  return hasWholeKey(table, columns) && (part.some(isCounter) || !columns.some(isCounter)) ? part : undefined;
}

/** The partition key and the static columns, if any are written. */
export function staticPart({ columns }: Target): TargetColumn[] | undefined {
  const part = columns.filter(({ role }) => role === "partition_key" || role === "static");
  return part.some(({ role }) => role === "static") ? part : undefined;
}

/** A partition that has static values and no rows reads as a row without clustering values. */
export function isStaticOnly({ columns }: Target, row: Row): boolean {
  let hasStaticValue = false;
  for (const { role, inputIndex, parse } of columns) {
    const value = row[inputIndex] ?? null;
    if (value === null || role === "partition_key") continue;
    // DSBulk writes a null collection as an empty one.
    if (role === "regular" && parse && EMPTY_COLLECTION.test(value as string)) continue;
    if (role !== "static") return false;
    hasStaticValue = true;
  }
  return hasStaticValue;
}
