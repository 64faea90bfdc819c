import { filterBatch, type RowBatch, type Table, type Value } from "@outfall/connector-api";

/** Divides a batch among a table's writers, so that rows with one primary key always reach the same writer. */
export function divideByKey(batch: RowBatch, table: Table, replicas: number): RowBatch[] {
  const keyIndexes = table.columns.flatMap(({ name }, index) =>
    table.primaryKey?.columns.includes(name) ? index : [],
  );
  const owners = batch.rows.map(
    (row) => hash(keyIndexes.map((index) => keyText(row[index] ?? null)).join()) % replicas,
  );
  return Array.from({ length: replicas }, (_, replica) => filterBatch(batch, (index) => owners[index] === replica));
}

function keyText(value: Value): string {
  if (typeof value !== "object" || value === null) return String(value);
  return [...(value as Iterable<Value>)].map(keyText).join();
}

/** FNV-1a. */
function hash(text: string): number {
  let result = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) result = Math.imul(result ^ text.charCodeAt(index), 0x01000193);
  return result >>> 8;
}
