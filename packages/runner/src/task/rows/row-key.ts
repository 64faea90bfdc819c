import type { Row, Table, Value } from "@outfall/connector-api";

/** Returns a function that gives the same text for two rows only if they have the same primary key. */
export function keyReader({ columns, primaryKey }: Table): (row: Row) => string {
  const places = columns.flatMap(({ name }, place) => (primaryKey?.columns.includes(name) ? place : []));
  return (row) => places.map((place) => keyText(row[place] ?? null)).join();
}

function keyText(value: Value): string {
  if (typeof value === "string") return value.includes(",") || value.includes('"') ? JSON.stringify(value) : value;
  if (typeof value !== "object" || value === null) return String(value);
  return `[${[...(value as Iterable<Value>)].map(keyText)}]`;
}
