import { type DataType, type Value, ValueError } from "@outfall/connector-api";
import { plainType } from "@outfall/connector-api/values";

export type TextReader = (text: string) => Value;

/**
 * Reads an array, map or nested row as Hive and SeaTunnel write it. Its parts are separated by \002, the parts of
 * those by \003, and so on. A map uses one level for its entries, and the next between key and value.
 */
export function hiveReader(
  written: DataType,
  scalarReader: (type: DataType) => TextReader,
  nullText: string,
  level = 2,
): TextReader {
  const type = plainType(written);
  const [separator, keySeparator] = [String.fromCharCode(level), String.fromCharCode(level + 1)];
  const inner = (part: DataType, depth = 1): TextReader => {
    const read = hiveReader(part, scalarReader, nullText, level + depth);
    return (text) => (text === nullText ? null : read(text));
  };
  switch (type.kind) {
    case "array": {
      const read = inner(type.element);
      return (text) => (text === "" ? [] : text.split(separator).map(read));
    }
    case "map": {
      const [readKey, readValue] = [inner(type.key, 2), inner(type.value, 2)];
      const readEntry = (entry: string): [Value, Value] => {
        const at = entry.indexOf(keySeparator);
        if (at < 0) throw new ValueError("expected a map as JSON, or with Hive's separators");
        return [readKey(entry.slice(0, at)), readValue(entry.slice(at + 1))];
      };
      return (text) => new Map(text === "" ? [] : text.split(separator).map(readEntry));
    }
    case "row":
      return rowFromParts(
        type.fields.map((field) => inner(field.type)),
        (text) => text.split(separator),
      );
    default:
      return scalarReader(type);
  }
}

/** Reads a nested row whose text `split` cuts into one part for each field. */
export function rowFromParts(
  readers: readonly TextReader[],
  split: (text: string) => readonly (string | null)[],
): TextReader {
  return (text) => {
    const parts = split(text);
    if (parts.length !== readers.length)
      throw new ValueError(`expected a row of ${readers.length} fields, not ${parts.length}`);
    return parts.map((part, index) => (part === null ? null : (readers[index] as TextReader)(part)));
  };
}
