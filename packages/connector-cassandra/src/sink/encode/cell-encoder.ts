import { badRow } from "../../cells/bad-row.ts";
import { type CellRow, needsReadBeforeWrite } from "../../cells/cell.ts";
import { cellRowReader, isDeletion } from "../../cells/from-input.ts";
import type { Target } from "../../cells/target.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import type { CellStatements } from "./cell-statements.ts";
import type { EncodedRow, RowEncoder } from "./encoder.ts";
import { checkRowSize } from "./mutation-size.ts";

/** The encoder for rows with explicit write times, and for `counter_mode = set`. */
export function cellEncoder(
  target: Target,
  limits: ServerLimits,
  writer: { readonly statements: CellStatements; write(row: CellRow): Promise<void> },
): RowEncoder {
  const readRow = cellRowReader(target);
  const encode: RowEncoder["encode"] = (out, batch, index) => {
    const row = readRow(batch, index);
    if ("reason" in row) return row;
    const keyStart = out.length;
    try {
      out.bytes(row.key);
      const action = isDeletion(batch, index) ? "delete" : "write";
      const { start, end, statements, size } = writer.statements[action](out, row);
      checkRowSize(end - start, limits);
      const writeAlone: EncodedRow["writeAlone"] =
        action === "write" && needsReadBeforeWrite(target, row)
          ? (reject) => writer.write(row).catch((error: unknown) => reject({ batch, index, ...badRow(error) }))
          : undefined;
      const { token } = row;
      return { start, end, statements, timeAt: -1, keyStart, keyEnd: start, token, size, batch, index, writeAlone };
    } catch (error) {
      out.length = keyStart;
      return badRow(error);
    }
  };
  return { hasTimePerAttempt: false, target, encode };
}
