import type { ColumnChange, Field, Table } from "@outfall/connector-api";
import { indexOfName } from "@outfall/connector-api/values";
import { namesOf } from "../core/columns.ts";
import { isSameType } from "../values/cell-readers.ts";

/**
 * The changes to apply to the table when the events' fields go from `before` to `after`. A rename looks the same as a
 * drop and an add. If the position and the type stay the same, it is treated as a rename, because that loses no data.
 */
export function diffFields(
  table: Table,
  before: readonly Field[],
  after: readonly Field[],
  addsColumns: boolean,
): ColumnChange[] {
  const names = namesOf(table.columns);
  const columnFor = (field: Field): string | undefined => names[indexOfName(field.name, names)];
  const namesake = (field: Field, others: readonly Field[]): Field | undefined =>
    others.find(({ name }) => name === field.name);
  const isRename = (index: number): boolean => {
    const [old, now] = [before[index], after[index]];
    if (!old || !now || namesake(old, after) || namesake(now, before)) return false;
    return isSameType(old.type, now.type) && columnFor(old) !== undefined && !names.includes(now.name);
  };

  const ofOldFields = before.flatMap((old, index): ColumnChange[] => {
    const name = columnFor(old);
    const now = namesake(old, after);
    if (name === undefined || (now && isSameType(old.type, now.type))) return [];
    if (now) return [{ action: "modify", column: { name, type: now.type } }];
    return [
      isRename(index) ? { action: "rename", from: name, to: (after[index] as Field).name } : { action: "drop", name },
    ];
  });
  const isDropped = (name: string | undefined): boolean =>
    name === undefined || ofOldFields.some((change) => change.action === "drop" && change.name === name);
  const added = after.filter((now, index) => !namesake(now, before) && !isRename(index) && isDropped(columnFor(now)));
  return [...ofOldFields, ...(addsColumns ? added : []).map((column): ColumnChange => ({ action: "add", column }))];
}
