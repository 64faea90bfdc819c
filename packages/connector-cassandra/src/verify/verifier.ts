import {
  ConnectorError,
  type Difference,
  otherHalfOf,
  type RowBatch,
  type Verifier,
  type VerifierContext,
  withOtherHalf,
} from "@outfall/connector-api";
import { badRow, UNPAIRED_UPDATE } from "../cells/bad-row.ts";
import { type Cell, type CellRow, notBefore } from "../cells/cell.ts";
import { asDeletions, cellRowReader, isDeletion } from "../cells/from-input.ts";
import { type Lookup, prepareLookup } from "../cells/lookup.ts";
import type { Target } from "../cells/target.ts";
import { isKey } from "../cluster/catalog.ts";
import { withNewSession } from "../cluster/session.ts";
import type { CassandraSinkOptions } from "../sink/plan/config.ts";
import { batchSettingsOf, mapColumns, readTypedTable } from "../sink/plan/map-columns.ts";
import { reasonOfRefusal } from "../sink/send/refusal.ts";
import { prepareRowWriter, type RowWriter } from "../sink/send/row-writer.ts";
import { Sender } from "../sink/send/sender.ts";
import { compareCell, isExpiring, showValue } from "./compare.ts";
import { overridingRow, repairClock } from "./repair.ts";

interface Expectation {
  readonly index: number;
  readonly row: CellRow;
  readonly isDeleted: boolean;
}

type Mismatch = Pick<Difference, "kind" | "columns">;

export function createVerifier(options: CassandraSinkOptions, context: VerifierContext): Promise<Verifier> {
  return withNewSession(options, async (session): Promise<Verifier> => {
    const target = mapColumns(await readTypedTable(session, options), options, context.table);
    const name = target.table.displayName;
    const settings = batchSettingsOf(target.table, options);
    if (context.repair && settings.type === "COUNTER" && options.counter_mode !== "set") {
      const advice = 'If the rows hold the counters\' final values, set counter_mode = "set".';
      throw new ConnectorError(`The rows for ${name} are increments, so they cannot be written again. ${advice}`);
    }
    const sender = new Sender(session, settings, `Verifying ${name}`, context);
    // Selecting the first key column shows that a row exists even if it has no other values.
    const lookup = await prepareLookup(session, target, (column) => !isKey(column) || column.index === 0, sender);
    const writer = context.repair ? await prepareRowWriter(session, target, sender) : undefined;
    const verifier = new CassandraVerifier(target, context, sender, lookup, writer);
    return {
      verify: (batch) => verifier.verify(options.delete_rows ? asDeletions(batch) : batch),
      close: () => verifier.close(),
    };
  });
}

/** Looks up each input row in the target by its key, compares the cells, and repairs differences if asked to. */
class CassandraVerifier implements Verifier {
  private readonly readRow: ReturnType<typeof cellRowReader>;
  private readonly nextRepairTime = repairClock();

  constructor(
    private readonly target: Target,
    private readonly context: VerifierContext,
    private readonly sender: Sender,
    private readonly lookup: Lookup,
    private readonly writer: RowWriter | undefined,
  ) {
    this.readRow = cellRowReader(target);
  }

  async verify(batch: RowBatch): Promise<Difference[]> {
    const { sender } = this;
    const found: [index: number, Difference][] = [];
    sender.ring.refresh();
    const expectations = [...this.expectationsOf(batch)];
    const unrepaired = new Set<number>();
    // UPDATE_BEFORE rows are checked last, because a repair must not delete the old row unless the new row exists.
    for (const isUpdateBefore of [false, true]) {
      for (const expectation of expectations) {
        const { index, row } = expectation;
        if ((batch.kinds?.[index] === "UPDATE_BEFORE") !== isUpdateBefore) continue;
        const bytes = row.cells.reduce((sum, cell) => sum + (cell?.bytes?.length ?? 0), 0);
        await sender.submit(bytes, async () => {
          const outcome = await this.check(expectation, batch, !(isUpdateBefore && unrepaired.has(index + 1)));
          if (outcome === "rejected" || outcome?.repaired === false) unrepaired.add(index);
          if (typeof outcome === "object") found.push([index, outcome]);
        });
      }
      await sender.drain();
    }
    return found.sort(([a], [b]) => a - b).map(([, difference]) => difference);
  }

  close(): Promise<void> {
    return this.sender.close();
  }

  /** Keeps only the last row of each key. Rows are checked concurrently, so an earlier row could overwrite it. */
  private expectationsOf(batch: RowBatch): Iterable<Expectation> {
    const byKey = new Map<string, Expectation>();
    const rows = batch.rows.map((_, index) => {
      const isUnpaired = batch.kinds?.[index] === "UPDATE_BEFORE" && otherHalfOf(batch, index) === undefined;
      return isUnpaired ? UNPAIRED_UPDATE : this.readRow(batch, index);
    });
    const rejected = new Set<number>();
    for (const [index, row] of rows.entries()) {
      for (const half of "reason" in row && !rejected.has(index) ? withOtherHalf({ batch, index, ...row }) : []) {
        rejected.add(half.index);
        this.context.reject(half);
      }
    }
    for (const [index, row] of rows.entries()) {
      if ("reason" in row || rejected.has(index)) continue;
      const isDeleted = isDeletion(batch, index);
      const key = row.key.toString("latin1");
      const earlier = byKey.get(key)?.row.stamp.writtenAt ?? row.stamp.writtenAt;
      if (row.stamp.writtenAt >= earlier) byKey.set(key, { index, row, isDeleted });
    }
    return byKey.values();
  }

  private async check(
    expectation: Expectation,
    batch: RowBatch,
    mayRepair: boolean,
  ): Promise<Difference | "rejected" | undefined> {
    const { table, columns } = this.target;
    const { row, index } = expectation;
    let mismatch: Mismatch | undefined;
    try {
      mismatch = await this.compare(expectation);
    } catch (error) {
      this.context.reject({ batch, index, reason: reasonOfRefusal(error, this.target.timing) });
      return "rejected";
    }
    if (!mismatch) return undefined;
    const key = columns
      .filter((column) => isKey(column) && row.cells[column.index])
      .map((column) => `${JSON.stringify(column.name)}:${showValue(column, (row.cells[column.index] as Cell).bytes)}`);
    const repaired =
      mayRepair &&
      (await this.repair(expectation, mismatch).catch((error: unknown) => {
        this.context.logger.warn(`The row {${key}} of ${table.displayName} is not repaired: ${badRow(error).reason}.`);
        return false;
      }));
    const shown = mismatch.kind === "differing" ? mismatch.columns : [];
    return { kind: mismatch.kind, target: table.displayName, key: `{${key}}`, columns: shown, repaired };
  }

  private async compare({ row, isDeleted }: Expectation): Promise<Mismatch | undefined> {
    const { target, sender } = this;
    const { consistency } = sender.settings;
    const found = await sender.retrier.run(() => this.lookup(row, consistency === "ANY" ? "ONE" : consistency));
    if (isDeleted) return found.hasRow ? { kind: "undeleted", columns: [] } : undefined;

    const values = target.columns.filter((column) => !isKey(column) && row.cells[column.index]);
    const columns = values.flatMap(
      (column) => compareCell(column, row.cells[column.index] as Cell, found.cells[column.index], target.timing) ?? [],
    );
    const regular = values.flatMap(({ role, index }) =>
      role === "regular" && row.cells[index]?.bytes ? row.cells[index] : [],
    );
    // A counter row exists only if a counter is set. A copied row disappears when its last cell expires.
    const mayBeAbsent =
      regular.length === 0
        ? sender.settings.type === "COUNTER"
        : target.timing.source === "input" && regular.every(isExpiring);
    if (row.hasRow && !found.hasRow && !mayBeAbsent) return { kind: "missing", columns };
    if (columns.length === 0) return undefined;
    return { kind: found.cells.some(Boolean) ? "differing" : "missing", columns };
  }

  /** Writes the row with its explicit write times, as a run would. If the row still differs, uses a newer time. */
  private async repair(expectation: Expectation, first: Mismatch): Promise<boolean> {
    const { writer, target } = this;
    const { row, isDeleted } = expectation;
    if (!writer) return false;
    let mismatch: Mismatch | undefined = first;
    if (target.timing.source !== "clock") {
      await (isDeleted ? writer.delete(row) : writer.write(row));
      mismatch = await this.compare(expectation);
    }
    if (!mismatch) return true;
    // The newer write may come from another row of this input, in which case a normal run would keep it too.
    if (target.timing.timestamp?.column !== undefined) return false;
    const time = this.nextRepairTime();
    const names = mismatch.columns.map(({ column }) => column);
    if (isDeleted) await writer.delete({ ...row, stamp: notBefore(time, row.stamp) });
    else await writer.write(overridingRow(target, row, names, mismatch.kind === "missing", time));
    return (await this.compare(expectation)) === undefined;
  }
}
