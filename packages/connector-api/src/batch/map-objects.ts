import { isRecord } from "../data/json.ts";
import type { Table } from "../data/table.ts";
import type { Field, Row } from "../data/types.ts";
import { ConnectorError, messageOf } from "../errors/errors.ts";
import { FieldError, nativeRowReader, nativeWriter } from "../values/value-native.ts";
import type { Rejection, RowBatch } from "./batch.ts";
import { expires } from "./batch.ts";
import { columnBatch, isUnset, selectRows } from "./columns.ts";
import { otherHalfOf } from "./updates.ts";
import { Vector } from "./vector.ts";

interface Shapes extends Pick<Table, "keyOnlyAdvice"> {
  readonly input: readonly Field[];
  readonly output: readonly Field[];
}

/**
 * Compiles a transform that passes each row to a user's function as an object. `map` returns nothing, a row, or an
 * array or generator of rows. An input row is rejected if `map` throws or returns a value that does not fit `output`.
 * `subject` names the function in those messages, such as "the script".
 */
export function mapObjects(
  subject: string,
  { input, output, keyOnlyAdvice }: Shapes,
  map: (row: Record<string, unknown>, batch: RowBatch, index: number) => unknown,
): (batch: RowBatch, reject: (rejection: Rejection) => void) => Promise<RowBatch> {
  const toObject = nativeWriter({ kind: "row", fields: input });
  // `{ ...row, more }` may carry input fields that the output lacks. A field that neither side has is a mistake.
  const inputNames = input.map(({ name }) => name);
  const toRow = nativeRowReader(output, inputNames);
  const added = output.find(({ name }) => !inputNames.includes(name));
  return async (batch, reject) => {
    if (added && expires(batch)) {
      const cause = `The input has values that expire, and it is unknown from which of them ${subject} makes "${added.name}".`;
      throw new ConnectorError(`${cause} Use the Sql transform, or give the sink a TTL of its own.`);
    }
    const rows: Row[] = [];
    const parents: number[] = [];
    for (const [index, row] of batch.rows.entries()) {
      let made: Row[] = [];
      try {
        made = (await rowsIn(await map(toObject(row) as Record<string, unknown>, batch, index))).map(toRow);
        if (made.length === 0 && mayLeaveOldRow(batch, index, parents.at(-1), keyOnlyAdvice)) {
          const doubt = `${subject} drops a change, but the target may still have the old row`;
          reject({ batch, index, reason: `${doubt}; filter changes with Sql or FilterRowKind instead` });
        }
      } catch (error) {
        const what = error instanceof FieldError ? `gives a bad "${error.field}"` : "fails";
        reject({ batch, index, reason: `${subject} ${what}: ${messageOf(error)}` });
      }
      for (const one of made) parents[rows.push(one) - 1] = index;
    }
    const { origin, ...parts } = selectRows({ ...batch }, parents);
    const hasSiblings = parents.some((parent, index) => parent === parents[index - 1]);
    const mapped = { ...parts, rows, origin: origin && hasSiblings ? { ...origin, hasSiblings } : origin };
    if (!batch.columns) return mapped;
    // `map` sees an unset cell as null. If it leaves that null, the cell stays unset.
    const vectors = output.map(({ name }, column) => {
      const from = inputNames.indexOf(name);
      const unsetOrNull = (index: number) => (isUnset(batch, parents[index] as number, from) ? undefined : null);
      return Vector.ofValues(rows.map((row, index) => row[column] ?? unsetOrNull(index)));
    });
    return columnBatch(vectors, rows.length, mapped);
  };
}

/** Dropping a change is safe only if the function has seen the whole old row, and has dropped that too. */
function mayLeaveOldRow(batch: RowBatch, index: number, lastKept: number | undefined, keyOnlyAdvice?: string): boolean {
  const kind = batch.kinds?.[index] ?? "INSERT";
  if (kind === "INSERT") return false;
  const before = otherHalfOf(batch, index);
  if (kind === "DELETE" && batch.columns?.vectors.some((_, column) => isUnset(batch, index, column))) return true;
  return keyOnlyAdvice !== undefined || (kind === "UPDATE_AFTER" && (before === undefined || before === lastKept));
}

async function rowsIn(result: unknown): Promise<unknown[]> {
  if (result === null || result === undefined) return [];
  if (Array.isArray(result)) return result;
  if (!isRecord(result) || !(Symbol.iterator in result || Symbol.asyncIterator in result)) return [result];
  const rows: unknown[] = [];
  for await (const row of result as unknown as AsyncIterable<unknown>) rows.push(row);
  return rows;
}
