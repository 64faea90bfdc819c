import { type Previewer, type RowBatch, type RowContext, withOtherHalf } from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { type BadRow, badRow } from "../cells/bad-row.ts";
import { asDeletions, cellRowReader, isDeletion } from "../cells/from-input.ts";
import { readServerLimits } from "../cluster/server-limits.ts";
import { type Session, withNewSession } from "../cluster/session.ts";
import type { CqlField } from "../codecs/cql-type.ts";
import { CellReader } from "../codecs/decode.ts";
import { checkRowSize } from "../sink/encode/mutation-size.ts";
import type { CassandraSinkOptions } from "../sink/plan/config.ts";
import { mapColumns, readTypedTable } from "../sink/plan/map-columns.ts";
import { compileBinder, prepareUserStatement } from "../sink/statement/plan.ts";
import { showValue } from "./compare.ts";

/** A row as the sink would send it. */
interface Encoded {
  readonly cells: readonly (readonly [column: CqlField, bytes: Buffer | null])[];
  readonly truncated: number;
}

type RowEncoder = (batch: RowBatch, index: number) => Encoded | BadRow;

/** Encodes each row as the writer does, and decodes the bytes again to show what would be stored. */
export function createPreviewer(options: CassandraSinkOptions, context: RowContext): Promise<Previewer> {
  return withNewSession(options, async (session): Promise<Previewer> => {
    const encode = await (options.cql ? statementEncoder : tableEncoder)(session, options, context);
    const limits = await readServerLimits(session, context.logger);
    const check: RowEncoder = (batch, index) => {
      const row = encode(batch, index);
      try {
        if ("cells" in row)
          checkRowSize(
            row.cells.reduce((sum, [, bytes]) => sum + (bytes?.length ?? 0), 0),
            limits,
          );
        return row;
      } catch (error) {
        return badRow(error);
      }
    };
    return {
      preview(given, count) {
        const batch = options.delete_rows ? asDeletions(given) : given;
        const rows = batch.rows.map((_, index) => check(batch, index));
        const bad = rows.flatMap((row, index) => ("reason" in row ? withOtherHalf({ batch, index, ...row }) : []));
        const rejections = new Map(bad.map((rejection) => [rejection.index, rejection]));
        for (const rejection of rejections.values()) context.reject(rejection);
        const good = rows.flatMap((row, index) => ("reason" in row || rejections.has(index) ? [] : { ...row, index }));
        const truncated = good.reduce((sum, row) => sum + row.truncated, 0);
        if (truncated > 0) context.countTruncated?.(truncated);
        return good.slice(0, count).map((row) => (isDeletion(batch, row.index) ? "delete " : "") + show(row));
      },
      close: () => session.close(),
    };
  });
}

async function tableEncoder(
  session: Session,
  options: CassandraSinkOptions,
  { table }: RowContext,
): Promise<RowEncoder> {
  const target = mapColumns(await readTypedTable(session, options), options, table);
  const readRow = cellRowReader(target);
  return (batch, index) => {
    target.truncation.count = 0;
    const row = readRow(batch, index);
    if ("reason" in row) return row;
    const cells = target.columns.flatMap((column) => {
      const cell = row.cells[column.index];
      return cell ? [[column, cell.bytes] as const] : [];
    });
    return { cells, truncated: target.truncation.count };
  };
}

async function statementEncoder(
  session: Session,
  options: CassandraSinkOptions,
  { table }: RowContext,
): Promise<RowEncoder> {
  const statement = await prepareUserStatement(session, options);
  const bind = compileBinder(statement, options, table);
  const out = new ByteWriter();
  return ({ rows }, index) => {
    out.length = 0;
    const offsets = bind(out, rows[index] ?? []);
    if ("reason" in offsets) return offsets;
    const reader = new CellReader(Buffer.from(out.buffer.subarray(0, out.length)), 0);
    return { cells: statement.markers.map((marker) => [marker, reader.nextBytes()] as const), truncated: 0 };
  };
}

function show({ cells }: Encoded): string {
  return `{${cells.map(([column, bytes]) => `${JSON.stringify(column.name)}:${showValue(column, bytes)}`)}}`;
}
