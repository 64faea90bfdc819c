import { type Previewer, type RowBatch, type TargetContext, withOtherHalf } from "@outfall/connector-api";
import { ByteWriter, countRows } from "@outfall/connector-api/bytes";
import { type BadRow, badRow } from "../cells/bad-row.ts";
import { asDeletions, isDeletion, RowPacker } from "../cells/from-input.ts";
import { readServerLimits } from "../cluster/server-limits.ts";
import { type Session, withNewSession } from "../cluster/session.ts";
import type { CqlField } from "../codecs/cql-type.ts";
import { CellReader } from "../codecs/decode.ts";
import type { Truncation } from "../codecs/encode.ts";
import { UNSET_LENGTH } from "../protocol/frames.ts";
import { checkRowSize } from "../sink/encode/mutation-size.ts";
import type { CassandraSinkOptions } from "../sink/plan/config.ts";
import { mapColumns, readTypedTable } from "../sink/plan/map-columns.ts";
import { compileBinder, prepareUserStatement } from "../sink/statement/plan.ts";
import { showValue } from "./compare.ts";

/** Writes the cells of a row as the sink would send them. */
interface RowCells {
  readonly columns: readonly CqlField[];
  /** Holds the cells of the last row. */
  readonly bytes: ByteWriter;
  readonly truncation: Truncation;
  open(batch: RowBatch): (index: number) => BadRow | undefined;
}

/** Encodes each row as the writer does, and decodes the bytes again to show what would be stored. */
export function createPreviewer(options: CassandraSinkOptions, context: TargetContext): Promise<Previewer> {
  return withNewSession(options, async (session): Promise<Previewer> => {
    const cells = await (options.cql ? statementCells : tableCells)(session, options, context);
    const limits = await readServerLimits(session, context.logger);
    const { bytes, truncation } = cells;
    return {
      preview(given, count) {
        const batch = options.delete_rows ? asDeletions(given) : given;
        const read = cells.open(batch);
        const check = (index: number): BadRow | undefined => {
          try {
            return read(index) ?? void checkRowSize(bytes.length, limits);
          } catch (error) {
            return badRow(error);
          }
        };
        const lines = new Map<number, string>();
        truncation.count = 0;
        for (let index = 0; index < countRows(batch); index++) {
          const bad = check(index);
          if (!bad && lines.size <= count) lines.set(index, (isDeletion(batch, index) ? "delete " : "") + show(cells));
          for (const rejection of bad ? withOtherHalf({ batch, index, ...bad }) : []) {
            context.reject(rejection);
            lines.delete(rejection.index);
            index = Math.max(index, rejection.index);
          }
        }
        if (truncation.count > 0) context.countTruncated(truncation.count);
        return [...lines.values()].slice(0, count);
      },
      close: () => session.close(),
    };
  });
}

async function tableCells(
  session: Session,
  options: CassandraSinkOptions,
  { table }: TargetContext,
): Promise<RowCells> {
  const packer = new RowPacker(mapColumns(await readTypedTable(session, options), options, table));
  const { columns, truncation } = packer.target;
  const open: RowCells["open"] = (batch) => {
    packer.open(batch);
    return (index) => packer.read(index);
  };
  return { columns, bytes: packer.row.bytes, truncation, open };
}

async function statementCells(
  session: Session,
  options: CassandraSinkOptions,
  { table }: TargetContext,
): Promise<RowCells> {
  const statement = await prepareUserStatement(session, options);
  const bind = compileBinder(statement, options, table);
  const bytes = new ByteWriter();
  const open: RowCells["open"] = (batch) => {
    const bindRow = bind(batch);
    return (index) => {
      bytes.length = 0;
      const offsets = bindRow(bytes, index);
      return "reason" in offsets ? offsets : undefined;
    };
  };
  return { columns: statement.markers, bytes, truncation: { count: 0 }, open };
}

/** Leaves out the cells that are unset. */
function show({ columns, bytes }: RowCells): string {
  const reader = new CellReader(bytes.buffer, 0);
  const members = columns.flatMap((column) => {
    if (reader.offset === bytes.length) return [];
    const isUnset = bytes.view.getInt32(reader.offset) === UNSET_LENGTH;
    const cell = reader.nextBytes();
    return isUnset ? [] : `${JSON.stringify(column.name)}:${showValue(column, cell)}`;
  });
  return `{${members}}`;
}
