import type { Row, RowBatch, Value } from "@outfall/connector-api";
import type { ByteWriter } from "@outfall/connector-api/bytes";
import { type BadRow, badRow } from "../../cells/bad-row.ts";
import { isDeletion } from "../../cells/from-input.ts";
import { isStaticOnly, type Target, type TargetColumn } from "../../cells/target.ts";
import { isCounter, isKey, isList } from "../../cluster/catalog.ts";
import { MAX_ATTEMPTS } from "../../cluster/retry.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import type { Session } from "../../cluster/session.ts";
import { NULL_LENGTH, writeCell } from "../../codecs/encode.ts";
import { UNSET_LENGTH } from "../../protocol/frames.ts";
import { checkKeyCell, tokenFunction } from "../../protocol/tokens.ts";
import { prepareRowStatements, type Statement } from "../plan/statements.ts";
import { bindTtl, type EncodedRow, NO_DELETES, type RowEncoder } from "./encoder.ts";
import { cellOverhead, checkRowSize, ROW_OVERHEAD } from "./mutation-size.ts";
import { reserveTimestamps } from "./write-clock.ts";

/** All parameters have the same object shape, so that V8 can optimise the loop over them. */
interface Parameter extends Pick<TargetColumn, "name" | "role" | "inputIndex" | "parse" | "encode"> {
  readonly isKey: boolean;
  /** The length to write for a null. A counter uses "unset", because the server refuses a null increment. */
  readonly nullLength: number;
  readonly overhead: (value: Value) => number;
}

interface SizedStatement extends Statement<Parameter> {
  readonly overhead: number;
}

/** Encodes each row as one statement, with the next write time from the clock. */
export async function clockEncoder(session: Session, target: Target, limits: ServerLimits): Promise<RowEncoder> {
  const prepared = await prepareRowStatements(session, target, target.columns);
  const whole = withSizes(prepared.write as Statement, target);
  const staticOnly = prepared.statics && withSizes(prepared.statics, target);
  const deletion = prepared.deletion && withSizes(prepared.deletion, target);
  const tokenOf = tokenFunction(target.table.partitionKey.length);
  const { ttl } = target.timing;
  // Writing a non-frozen list twice with the same timestamp duplicates its elements. So in a table with such a list,
  // each attempt gets a timestamp later than the previous attempt's and earlier than the next row's.
  const hasTimePerAttempt = target.columns.some(isList);

  function encode(out: ByteWriter, batch: RowBatch, index: number): EncodedRow | BadRow {
    if (isDeletion(batch, index)) return deletion ? bind(deletion, out, batch, index) : NO_DELETES;
    const statement = staticOnly && isStaticOnly(target, batch.rows[index] as Row) ? staticOnly : whole;
    return bind(statement, out, batch, index);
  }

  function bind(statement: SizedStatement, out: ByteWriter, batch: RowBatch, index: number): EncodedRow | BadRow {
    const row = batch.rows[index] as Row;
    const start = out.length;
    let keyStart = -1;
    let keyEnd = -1;
    let partitionKeyEnd = -1;
    let size = statement.overhead;
    let column: string | undefined;
    out.bytes(statement.head);
    let timeAt = statement.timing === "first" ? bindTime(out) : -1;
    try {
      for (const parameter of statement.parameters) {
        column = parameter.name;
        let value = row[parameter.inputIndex] ?? null;
        if (parameter.parse && typeof value === "string") value = parameter.parse(value);
        const cellStart = out.length;
        if (value === null) out.int32(parameter.nullLength);
        else writeCell(out, parameter.encode, value);
        size += out.length - cellStart + parameter.overhead(value);

        if (!parameter.isKey) continue;
        checkKeyCell(value, out.length - cellStart - 4);
        if (keyStart < 0) keyStart = cellStart;
        keyEnd = out.length;
        if (parameter.role === "partition_key") partitionKeyEnd = keyEnd;
      }
      if (statement.timing === "last") timeAt = bindTime(out);
      column = ttl.column;
      if (statement.hasTtl) bindTtl(out, ttl.of(row));
      column = undefined;
      checkRowSize(out.length - start, limits);
      const token = tokenOf(out, keyStart, partitionKeyEnd);
      return { start, end: out.length, statements: 1, timeAt, keyStart, keyEnd, token, size, batch, index };
    } catch (error) {
      out.length = start;
      return badRow(error, column);
    }
  }

  function bindTime(out: ByteWriter): number {
    out.int32(8);
    out.safeInt64(reserveTimestamps(hasTimePerAttempt ? MAX_ATTEMPTS : 1));
    return out.length - 8;
  }

  return { hasTimePerAttempt, target, encode };
}

function withSizes(statement: Statement, { ignoresNulls }: Target): SizedStatement {
  const parameters = statement.parameters.map((column) => ({
    name: column.name,
    role: column.role,
    inputIndex: column.inputIndex,
    parse: column.parse,
    encode: column.encode,
    isKey: isKey(column),
    nullLength: ignoresNulls || isCounter(column) ? UNSET_LENGTH : NULL_LENGTH,
    overhead: cellOverhead(column),
  }));
  const rows = parameters.some(({ role }) => role === "static") ? 2 : 1;
  return { ...statement, parameters, overhead: rows * ROW_OVERHEAD };
}
