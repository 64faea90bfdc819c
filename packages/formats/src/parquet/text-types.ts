import type { DataType } from "@outfall/connector-api";
import { isRecord } from "@outfall/connector-api/values";

// Spark cannot open a Parquet file that has a TIME column or a decimal of more than 38 digits. The writer stores such
// columns as text and lists them in the file's metadata. The reader uses the list to restore their types.
// Existing files contain the list, so its format must not change.

export const TEXT_TYPES_KEY = "outfall.text_types.v1";

/** A leaf column's path in the file's schema, and the column's original type. */
export interface TextType {
  readonly path: readonly string[];
  readonly type: DataType;
}

/** Throws for text that is not JSON. */
export function parseTextTypes(text = "[]"): TextType[] {
  const isKnown = (entry: unknown): entry is TextType =>
    isRecord(entry) &&
    Array.isArray(entry.path) &&
    isRecord(entry.type) &&
    ["time", "decimal"].includes(String(entry.type.kind));
  return [JSON.parse(text)].flat().filter(isKnown);
}
