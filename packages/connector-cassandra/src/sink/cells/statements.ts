import { ValueError } from "@outfall/connector-api";
import { isKey, isMultiCell } from "../../connection/catalog.ts";
import type { Session } from "../../connection/session.ts";
import type { ByteWriter } from "../../types/byte-writer.ts";
import { NULL_LENGTH } from "../../types/encode.ts";
import { MAX_STATEMENTS, type StatementRange } from "../batch-frame.ts";
import { NO_DELETES } from "../encoder.ts";
import { CELL_OVERHEAD, ELEMENT_OVERHEAD, ROW_OVERHEAD } from "../mutation-size.ts";
import { regularPart, staticPart } from "../row-parts.ts";
import {
  additionStatement,
  bindTtl,
  deleteStatement,
  prepareStatement,
  type Statement,
  UNSET_LENGTH,
  writeStatement,
} from "../statement.ts";
import type { Target, TargetColumn } from "../target.ts";
import { type Cell, type CellRow, countParts, isSameStamp, type Part, partsOf, type Stamp } from "./cell.ts";

export interface Statements extends StatementRange {
  /** Never less than what the server counts for them against its batch limit. */
  readonly size: number;
}

/** One statement with its values, by column. The keys come from the row, and all else is left unset. */
interface Mutation {
  readonly statement: Statement<TargetColumn>;
  readonly stamp: Stamp;
  readonly values: Map<TargetColumn, Buffer | null>;
}

/**
 * Writes a row of cells as statements. A statement has one write time and one TTL, so there is an INSERT for each
 * stamp, and an UPDATE for the parts of a value whose stamps differ.
 */
export class CellStatements {
  private constructor(
    private readonly regular: Statement<TargetColumn> | undefined,
    /** Apart from the others, since an INSERT also keeps its row alive, and a static value must not. */
    private readonly statics: Statement<TargetColumn> | undefined,
    /** One for a collection, and one for each field of a user type. */
    private readonly additions: ReadonlyMap<TargetColumn, readonly Statement<TargetColumn>[]>,
    private readonly deletion: Statement<TargetColumn> | undefined,
  ) {}

  static async prepare(session: Session, target: Target): Promise<CellStatements> {
    const { table, columns } = target;
    const [regular, statics] = [regularPart(target), staticPart(target)];
    const additions = new Map<TargetColumn, Statement<TargetColumn>[]>();
    for (const column of target.timing.source === "input" ? columns.filter(isMultiCell) : []) {
      const keys = columns.filter((key) => (column.role === "static" ? key.role === "partition_key" : isKey(key)));
      const fields = column.type.kind === "udt" ? column.type.fields.map(({ name }) => name) : [undefined];
      const texts = fields.map((field) => additionStatement(table, keys, column, field));
      additions.set(column, await Promise.all(texts.map((text) => prepareStatement(session, text))));
    }
    const deletion = deleteStatement(table, columns);
    return new CellStatements(
      regular && (await prepareStatement(session, writeStatement(table, regular))),
      statics && (await prepareStatement(session, writeStatement(table, statics))),
      additions,
      deletion && (await prepareStatement(session, deletion)),
    );
  }

  /** Throws `ValueError`. */
  write(out: ByteWriter, row: CellRow): Statements {
    const regular = row.hasRow && this.regular ? this.mutationsOf(this.regular, row) : [];
    if (row.hasRow && regular.length === 0 && this.regular?.timing === "last") {
      regular.push({ statement: this.regular, stamp: row.stamp, values: new Map() });
    }
    return bind(out, row, this.statics ? [...regular, ...this.mutationsOf(this.statics, row)] : regular);
  }

  /** Throws `ValueError`. */
  delete(out: ByteWriter, row: CellRow): Statements {
    if (!this.deletion) throw new ValueError(NO_DELETES.reason);
    return bind(out, row, [{ statement: this.deletion, stamp: row.stamp, values: new Map() }]);
  }

  private mutationsOf(insert: Statement<TargetColumn>, { cells }: CellRow): Mutation[] {
    const inserts: Mutation[] = [];
    let additions: Mutation[] = [];
    const put = (column: TargetColumn, bytes: Buffer | null, stamp: Stamp): void => {
      const same = inserts.find((mutation) => isSameStamp(mutation.stamp, stamp));
      if (same) same.values.set(column, bytes);
      else inserts.push({ statement: insert, stamp, values: new Map([[column, bytes]]) });
    };
    for (const column of insert.parameters) {
      const cell = cells[column.place];
      const stamps = cell?.stamps.filter((stamp) => stamp !== null) ?? [];
      const [first] = stamps;
      if (!cell || !first) continue;
      if (stamps.every((stamp) => isSameStamp(stamp, first))) {
        put(column, cell.bytes, first);
        continue;
      }
      // Inserting null clears what is older than its time, as inserting the whole value would.
      const oldest = stamps.reduce((a, b) => (b.writtenAt < a.writtenAt ? b : a));
      put(column, null, oldest);
      additions = additions.concat(this.additionsOf(column, cell));
    }
    return inserts.concat(additions);
  }

  /** In the order of the parts, which a list takes from its statements. */
  private additionsOf(column: TargetColumn, cell: Cell): Mutation[] {
    const isUdt = column.type.kind === "udt";
    const runs: [Part, ...Part[]][] = [];
    for (const part of partsOf(column, cell)) {
      const run = isUdt ? undefined : runs.at(-1);
      if (run && isSameStamp(run[0].stamp as Stamp, part.stamp as Stamp)) run.push(part);
      else runs.push([part]);
    }
    return runs.map((run) => ({
      statement: this.additions.get(column)?.[isUdt ? run[0].index : 0] as Statement<TargetColumn>,
      stamp: run[0].stamp as Stamp,
      values: new Map([[column, isUdt ? run[0].bytes.subarray(4) : collectionOf(run)]]),
    }));
  }
}

function collectionOf(parts: readonly Part[]): Buffer {
  const count = Buffer.alloc(4);
  count.writeInt32BE(parts.length);
  return Buffer.concat([count, ...parts.map(({ bytes }) => bytes)]);
}

function bind(out: ByteWriter, { cells }: CellRow, mutations: readonly Mutation[]): Statements {
  if (mutations.length > MAX_STATEMENTS) {
    throw new ValueError(
      `its cells have more than ${MAX_STATEMENTS} different write times, which one request cannot hold`,
    );
  }
  const start = out.length;
  let overhead = 0;
  for (const { statement, stamp, values } of mutations) {
    out.bytes(statement.head);
    if (statement.timing === "first") bindStamp(out, stamp, statement.hasTtl);
    for (const column of statement.parameters) {
      const bytes = isKey(column) ? cells[column.place]?.bytes : values.get(column);
      out.int32(bytes === undefined ? UNSET_LENGTH : (bytes?.length ?? NULL_LENGTH));
      if (bytes) out.bytes(bytes);
    }
    if (statement.timing === "last") bindStamp(out, stamp, statement.hasTtl);
    overhead += ROW_OVERHEAD;
    for (const [column, bytes] of values) overhead += CELL_OVERHEAD + ELEMENT_OVERHEAD * countParts(column, bytes);
  }
  return { start, end: out.length, statements: mutations.length, size: out.length - start + overhead };
}

function bindStamp(out: ByteWriter, { writtenAt, expiresAt }: Stamp, hasTtl: boolean): void {
  out.int32(8);
  out.int64(writtenAt);
  if (hasTtl) bindTtl(out, expiresAt === undefined ? undefined : ttlUntil(expiresAt));
}

/** A value that has expired on its way gets one second, since 0 would keep it for ever. */
function ttlUntil(expiresAt: number): number {
  return Number.isFinite(expiresAt) ? Math.max(1, Math.round((expiresAt - Date.now()) / 1000)) : 0;
}
