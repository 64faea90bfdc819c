import {
  filterBatch,
  type RowBatch,
  type RowKind,
  type Table,
  type Value,
  type WriteContract,
} from "@outfall/connector-api";

/** Divides a batch among a table's writers, so that rows with one primary key always reach the same writer. */
export function divideByKey(batch: RowBatch, table: Table, replicas: number, contract: WriteContract): RowBatch[] {
  const keyIndexes = table.columns.flatMap(({ name }, index) =>
    table.primaryKey?.columns.includes(name) ? index : [],
  );
  const owners = batch.rows.map(
    (row) => hash(keyIndexes.map((index) => keyText(row[index] ?? null)).join()) % replicas,
  );
  const takesBoth = contract.rowKinds.DELETE === "write" && contract.rowKinds.INSERT === "write";
  const whole = batch.kinds && takesBoth ? { ...batch, kinds: partUpdates(batch.kinds, owners) } : batch;
  return Array.from({ length: replicas }, (_, replica) => filterBatch(whole, (index) => owners[index] === replica));
}

/** An update that moves a row from one writer's key to another's is a delete to the first, and an insert to the second. */
function partUpdates(kinds: readonly RowKind[], owners: readonly number[]): RowKind[] {
  const startsMove = (index: number): boolean =>
    kinds[index] === "UPDATE_BEFORE" && kinds[index + 1] === "UPDATE_AFTER" && owners[index] !== owners[index + 1];
  return kinds.map((kind, index) => (startsMove(index) ? "DELETE" : startsMove(index - 1) ? "INSERT" : kind));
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
