import assert from "node:assert/strict";
import { changeTable, type RowKind, type WriteContract } from "@outfall/connector-api";
import type { Skipped } from "../check.ts";
import { type StoredRow, TABLE } from "./fixture.ts";
import { FIRST, type Scenarios, SECOND } from "./scenario.ts";
import { numbered, type Trial } from "./trial.ts";

const CHANGES: Record<string, readonly StoredRow[]> = {
  "applies an UPDATE_AFTER": [{ kind: "UPDATE_AFTER", id: 1, name: "changed" }],
  "applies an UPDATE_BEFORE with its UPDATE_AFTER": [
    { kind: "UPDATE_BEFORE", id: 1, name: "row 1" },
    { kind: "UPDATE_AFTER", id: 1, name: "changed" },
  ],
  "applies an update that changes the key": [
    { kind: "UPDATE_BEFORE", id: 1, name: "row 1" },
    { kind: "UPDATE_AFTER", id: 9, name: "moved" },
  ],
  "applies a DELETE": [{ kind: "DELETE", id: 2, name: "row 2" }],
  "applies a DELETE and an INSERT of one key in their order": [
    { kind: "DELETE", id: 2, name: "row 2" },
    { kind: "INSERT", id: 2, name: "back" },
    { kind: "INSERT", id: 9, name: "brief" },
    { kind: "DELETE", id: 9, name: "brief" },
  ],
};

export const CHANGING: Scenarios = {
  ...Object.fromEntries(
    Object.entries(CHANGES).map(([name, changes]) => [name, (trial: Trial) => appliesChanges(trial, changes)]),
  ),

  async "keeps the old row when it rejects the new image of an update"(trial) {
    const { badRow } = trial.target;
    const unwritten = unwrittenKinds(await trial.contract(), ["UPDATE_BEFORE", "UPDATE_AFTER"]);
    if (unwritten || !badRow) return unwritten ?? { skipped: "the fixture has no badRow" };
    const rows = numbered(1, 3);
    const update = [
      { kind: "UPDATE_BEFORE", id: 1, name: "row 1" },
      { ...badRow, kind: "UPDATE_AFTER" },
    ] as const;
    const { rejected } = await trial.start({ writers: 1, toleratesBadRows: true }).finish([...rows, ...update]);
    await trial.expectExactly(rows, "half of the update was applied");
    return assert.equal(rejected, 2, "both halves of the update must be rejected");
  },

  async "follows a schema change in order with the rows, and after a restore"(trial) {
    const change = changeTable({ ...TABLE, evolves: true }, [
      { action: "add", column: { name: "extra", type: { kind: "string" } } },
    ]);
    const wide = (rows: StoredRow[]): StoredRow[] => rows.map((row) => ({ ...row, extra: `extra ${row.id}` }));
    trial.read(change.before);
    if ((await trial.contract()).schemaChanges === "reject")
      return { skipped: "its contract for this target rejects schema changes" };
    const job = trial.start();
    await job.write(FIRST);
    await trial.target.addColumn?.();
    trial.feed.addChange(change);
    await job.write(wide(SECOND));
    await job.stop();
    await trial.start().finish(wide(numbered(2001, 3)));
    return trial.expectExactly([...FIRST, ...wide([...SECOND, ...numbered(2001, 3)])], "the new column is not right");
  },
};

async function appliesChanges(trial: Trial, changes: readonly StoredRow[]): Promise<Skipped | undefined> {
  const contract = await trial.contract();
  const unwritten = unwrittenKinds(
    contract,
    changes.map(({ kind = "INSERT" }) => kind),
  );
  if (unwritten) return unwritten;
  const rows = [...numbered(1, 3), ...changes];
  await trial.start({ writers: 1 }).finish(rows);
  await trial.expectExactly(afterChanges(contract, rows), "the target does not hold the result of these changes");
  return undefined;
}

/** The runner handles the kinds that the contract ignores or rejects, so the writer never gets them. */
function unwrittenKinds({ rowKinds }: WriteContract, kinds: readonly RowKind[]): Skipped | undefined {
  const kind = kinds.find((wanted) => rowKinds[wanted] !== "write");
  return kind && { skipped: `its contract for this target says "${rowKinds[kind]}" for ${kind} rows` };
}

/** A target with keys holds the last state of each key. Any other target holds every change, with its kind. */
function afterChanges({ model, primaryKey }: WriteContract, rows: readonly StoredRow[]): readonly StoredRow[] {
  if (model !== "upsert" && (model === "append" || primaryKey === "ignored")) return rows;
  const byKey = new Map<number, StoredRow>();
  for (const { kind, ...row } of rows) {
    if (kind === "DELETE" || kind === "UPDATE_BEFORE") byKey.delete(row.id);
    else byKey.set(row.id, row);
  }
  return [...byKey.values()];
}
