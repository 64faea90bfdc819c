import { ConnectorError, type RowBatch, type Table } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { keyReader } from "./row-key.ts";

/** Fails if rows that a transform has made of one row would replace each other in a target with this key. */
export function requireDistinctSiblings(batch: RowBatch, table: Table, key: readonly string[]): void {
  const { origin, kinds } = batch;
  if (!origin?.hasSiblings || !origin.numbers) return;
  const keyOf = keyReader({ ...table, primaryKey: { columns: key } }, batch);
  const seen = new Set<string>();
  for (const [index, number] of origin.numbers.entries()) {
    const kind = kinds?.[index] ?? "INSERT";
    if (number !== origin.numbers[index - 1]) seen.clear();
    if (kind === "DELETE" || kind === "UPDATE_BEFORE") continue;
    if (seen.size < seen.add(keyOf(index)).size) continue;
    const cause = `A transform makes several rows of ${origin.unit} ${number} of "${origin.source}"`;
    const advice = `Give the target, or the transform's schema, a primary key that tells them apart. To let the last win, ${howToSet("sink", "merge_rows", true)}.`;
    throw new ConnectorError(`${cause}, and the target keeps only one row for each (${key.join(", ")}). ${advice}`);
  }
}
