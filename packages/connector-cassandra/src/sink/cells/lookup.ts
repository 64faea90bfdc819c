import { isKey, qualifiedName } from "../../connection/catalog.ts";
import { CONSISTENCY_LEVELS, type ConsistencyLevel } from "../../connection/config.ts";
import { FRAME_HEADER_BYTES, prepare } from "../../connection/driver-internals.ts";
import { quoteName } from "../../connection/names.ts";
import type { Session } from "../../connection/session.ts";
import { columnsWithTimes, type TimesReader, timeSelectors, timesReader } from "../../connection/write-times.ts";
import { CellReader } from "../../types/cell-reader.ts";
import type { Ring } from "../ring.ts";
import { regularPart, staticPart } from "../row-parts.ts";
import type { Sender } from "../sender.ts";
import { conditions } from "../statement.ts";
import type { Target, TargetColumn } from "../target.ts";
import type { Cell, CellRow, Cells } from "./cell.ts";

const WITH_VALUES = 0x01;

/** What the target holds for a row's key. */
export interface Found {
  /** Whether it has the row itself, rather than just its partition. */
  readonly hasRow: boolean;
  /** Absent for a column that was not asked for, or whose row is not there. */
  readonly cells: Cells;
}

interface Select {
  /** The EXECUTE request up to its consistency. */
  readonly head: Buffer;
  readonly keyCount: number;
  readonly columns: readonly { readonly place: number; readonly readTimes?: TimesReader }[];
}

/** Reads rows of the target by their key. */
export class Lookup {
  private constructor(
    private readonly tools: { readonly sender: Sender; readonly ring: Ring },
    private readonly regular: Select | undefined,
    /** A row that is not there would hide its partition's static values, so they have a query of their own. */
    private readonly statics: Select | undefined,
  ) {}

  /** With a key column among those wanted, it also tells whether a row without any of the others is there. */
  static async prepare(
    session: Session,
    target: Target,
    isWanted: (column: TargetColumn) => boolean,
    tools: Lookup["tools"],
  ): Promise<Lookup> {
    const prepareSelect = async (part: readonly TargetColumn[] = [], verb: string): Promise<Select | undefined> => {
      const columns = part.filter(isWanted);
      if (columns.length === 0) return undefined;
      const timed = await columnsWithTimes(session, target.table, columns);
      const selection = columns.flatMap((column) =>
        [quoteName(column.name), timed.includes(column) ? timeSelectors(column) : []].flat(),
      );
      const keys = part.filter(isKey);
      const cql = `${verb} ${selection.join(", ")} FROM ${qualifiedName(target.table)} WHERE ${conditions(keys)}`;
      const { id } = await prepare(session.client, cql);
      return {
        head: Buffer.concat([Buffer.alloc(FRAME_HEADER_BYTES), shortOf(id.length), id]),
        keyCount: keys.length,
        columns: columns.map((column) => ({
          place: column.place,
          readTimes: timed.includes(column) ? timesReader(column) : undefined,
        })),
      };
    };
    return new Lookup(
      tools,
      await prepareSelect(regularPart(target), "SELECT"),
      await prepareSelect(staticPart(target), "SELECT DISTINCT"),
    );
  }

  /** One attempt. */
  async read(row: CellRow, level: ConsistencyLevel): Promise<Found> {
    const cells: (Cell | undefined)[] = [];
    const readInto = async ({ head, keyCount, columns }: Select, key: Buffer): Promise<boolean> => {
      const frame = Buffer.concat([
        head,
        shortOf(CONSISTENCY_LEVELS[level]),
        Buffer.of(WITH_VALUES),
        shortOf(keyCount),
        key,
      ]);
      const page = await this.tools.sender.read(frame, this.tools.ring.replicasOf(row.token));
      const reader = new CellReader(page.cells, 0);
      for (const { place, readTimes } of page.rowCount > 0 ? columns : []) {
        cells[place] = { bytes: reader.nextBytes(), stamps: readTimes?.(reader, page.readAt) ?? [] };
      }
      return page.rowCount > 0;
    };
    if (this.statics) await readInto(this.statics, row.key.subarray(0, row.partitionKeyEnd));
    return { hasRow: row.hasRow && this.regular !== undefined && (await readInto(this.regular, row.key)), cells };
  }
}

function shortOf(number: number): Buffer {
  return Buffer.of(number >> 8, number & 0xff);
}
