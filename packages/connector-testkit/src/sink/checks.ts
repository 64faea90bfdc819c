import assert from "node:assert/strict";
import { changeTable, type RowKind, type Sink, type WriteContract } from "@outfall/connector-api";
import type { Check } from "../check.ts";
import { optionChecks } from "../option-checks.ts";
import { type SinkFixture, type StoredRow, TABLE } from "./fixture.ts";
import type { AnySink } from "./process.ts";
import { numbered, Trial } from "./trial.ts";

type Scenarios = Record<string, (trial: Trial) => Promise<void>>;

// Prime numbers of rows, so that no buffer is full just when they end.
const FIRST = numbered(1, 101);
const SECOND = numbered(1001, 53);
const BOTH = [...FIRST, ...SECOND];

/** All that the sink's options, commit model and write contract promise. */
export function sinkChecks<O, C, S, A>(given: Sink<O, C, S, A>, fixture: SinkFixture): Check[] {
  const sink = given as AnySink;
  const hasCommitter = Boolean(sink.createCommitter ?? sink.createAggregatedCommitter);
  const scenarios = {
    ...WRITING,
    ...(hasCommitter ? COMMITTING : WRITER_ONLY),
    ...(sink.contract.delivery === "unsafe-to-replay" ? {} : REPLAYING),
    ...rowKindScenarios(sink.contract),
    ...(sink.contract.schemaChanges === "apply" ? EVOLVING : {}),
  };
  return [
    ...optionChecks(sink.options, async () => (await fixture.createTarget()).options),
    ...Object.entries(scenarios).map(([name, steps]) => ({ name, run: () => Trial.conduct(sink, fixture, steps) })),
  ];
}

const WRITING: Scenarios = {
  async "stores every row of every writer by the end of each checkpoint"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    await process.checkpoint();
    await trial.expectExactly(FIRST, "the first checkpoint does not hold its rows");
    await process.checkpoint();
    await trial.write(process, SECOND);
    await process.checkpoint();
    await process.close();
    await trial.expectExactly(BOTH, "the later checkpoints do not hold their rows");
  },

  async "is restored from a checkpoint with fewer writers, and with more"(trial) {
    let process = await trial.start(2);
    await trial.write(process, FIRST);
    process = await trial.resume(await process.checkpoint(), 1);
    await trial.write(process, SECOND);
    process = await trial.resume(await process.checkpoint(), 3);
    await trial.write(process, numbered(2001, 89));
    await process.checkpoint();
    await trial.expectExactly([...BOTH, ...numbered(2001, 89)], "a restore lost or doubled rows");
  },

  async "loses no row when its target gains a column"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    await trial.target.addColumn?.();
    await trial.write(process, SECOND);
    await process.checkpoint();
    await trial.expectExactly(BOTH, "rows were lost or changed");
  },
};

const WRITER_ONLY: Scenarios = {
  async "has made its rows final when prepareCommit resolves"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    await process.prepare();
    process.crash();
    await trial.expectExactly(FIRST, "prepareCommit resolved before the rows were stored");
  },
};

const COMMITTING: Scenarios = {
  async "shows no row before its commit, and a commit shows no later row"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    const first = await process.prepare();
    await trial.expectExactly([], "prepareCommit made rows visible");
    await trial.write(process, SECOND);
    await process.commit(first);
    await trial.expectExactly(FIRST, "a commit must show the rows of its checkpoint, and no others");
    await process.close();
    await trial.expectExactly(FIRST, "close made rows visible");
  },

  async "discards what is aborted, also twice"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    const prepared = await process.prepare();
    await process.abort(prepared);
    await process.abort(prepared);
    await trial.expectExactly([], "aborted rows are visible");
    await trial.expectNothingStaged();
  },

  async "discards what a crash kept out of every checkpoint"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    await process.prepare();
    await trial.resume();
    await trial.expectExactly([], "rows are visible that no checkpoint holds");
    await trial.expectNothingStaged();
  },

  async "commits in another process what was prepared before a crash"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    await trial.resume(await process.prepare());
    await trial.expectExactly(FIRST, "the pending commit was not completed");
  },

  async "completes a commit that is retried after it stopped half way"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    const prepared = await process.prepare();
    await process.commitWriters({ infos: prepared.infos.slice(0, 1) });
    await process.commit(prepared);
    await trial.expectExactly(FIRST, "the retry lost or doubled rows");
  },

  async "takes a duplicate commit, also in another process"(trial) {
    const process = await trial.start();
    await trial.write(process, FIRST);
    const stored = await process.checkpoint();
    await process.commit(stored);
    await trial.expectExactly(FIRST, "a second commit changed the target");
    await trial.resume(stored);
    await trial.expectExactly(FIRST, "a replayed commit changed the target");
    await trial.expectNothingStaged();
  },
};

const REPLAYING: Scenarios = {
  async "keeps its delivery promise after a crash that follows prepareCommit"(trial) {
    const crashing = await trial.start();
    await trial.write(crashing, FIRST);
    const stored = await crashing.checkpoint();
    await trial.write(crashing, SECOND);
    await crashing.prepare();
    // The runner does not replay into a sink whose plan has ruled that out.
    if (trial.contract.delivery === "unsafe-to-replay") return trial.expectExactly(BOTH, "rows were lost");

    const process = await trial.resume(stored);
    await trial.write(process, SECOND);
    await process.checkpoint();
    await trial.expectDelivered(BOTH);
  },
};

const EVOLVING: Scenarios = {
  async "follows a schema change in order with the rows, and after a restore"(trial) {
    const change = changeTable({ ...TABLE, evolves: true }, [
      { action: "add", column: { name: "extra", type: { kind: "string" } } },
    ]);
    const wide = (rows: StoredRow[]): StoredRow[] => rows.map((row) => ({ ...row, extra: `extra ${row.id}` }));
    let process = await trial.start(2, change.before);
    await trial.write(process, FIRST);
    if (trial.contract.schemaChanges === "reject") {
      await process.checkpoint();
      return trial.expectExactly(FIRST, "the rows before the change were lost");
    }
    await trial.target.addColumn?.();
    for (const writer of process.writers) {
      assert(writer.applySchemaChange, 'the contract says "apply", and the writer has no applySchemaChange');
      await writer.applySchemaChange(change);
    }
    await trial.write(process, wide(SECOND));
    process = await trial.resume(await process.checkpoint(change.after));
    await trial.write(process, wide(numbered(2001, 3)));
    await process.checkpoint();
    await trial.expectExactly([...FIRST, ...wide([...SECOND, ...numbered(2001, 3)])], "the new column is not right");
  },
};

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

/** Kinds that the contract ignores or rejects are the runner's part: the writer never gets them. */
function rowKindScenarios(declared: WriteContract): Scenarios {
  const writesAll = ({ rowKinds }: WriteContract, rows: readonly StoredRow[]): boolean =>
    rows.every(({ kind }) => rowKinds[kind as RowKind] === "write");
  const scenario = (changes: readonly StoredRow[]) => async (trial: Trial) => {
    const process = await trial.start(1);
    const rows = [...numbered(1, 3), ...(writesAll(trial.contract, changes) ? changes : [])];
    await trial.write(process, rows);
    await process.checkpoint();
    await trial.expectExactly(afterChanges(trial.contract, rows), "the target is not what these changes make of it");
  };
  const written = Object.entries(CHANGES).filter(([, changes]) => writesAll(declared, changes));
  return Object.fromEntries(written.map(([name, changes]) => [name, scenario(changes)]));
}

/** A target with keys holds the last state of each. Any other holds every change, with its kind. */
function afterChanges({ model, primaryKey }: WriteContract, rows: readonly StoredRow[]): readonly StoredRow[] {
  if (model !== "upsert" && (model === "append" || primaryKey === "ignored")) return rows;
  const byKey = new Map<number, StoredRow>();
  for (const { kind, ...row } of rows) {
    if (kind === "DELETE" || kind === "UPDATE_BEFORE") byKey.delete(row.id);
    else byKey.set(row.id, row);
  }
  return [...byKey.values()];
}
