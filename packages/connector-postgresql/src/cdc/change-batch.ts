import type { BadRecord, Row, RowKind, RowsEvent, Table } from "@outfall/connector-api";
import { textDecoder } from "../codecs/from-text.ts";
import { type DecodedRow, decodeRow } from "../source/bad-record.ts";
import type { Tuple } from "./pgoutput.ts";

export type TupleDecoder = (tuple: Tuple) => DecodedRow;

/** `names` are the columns of the tuples, which may have another order than the table's. */
export function tupleDecoder({ columns }: Table, names: readonly string[]): TupleDecoder {
  const places = columns.map(({ name }) => names.indexOf(name));
  const decoders = columns.map(({ type }) => textDecoder(type));
  return (tuple) => {
    const textOf = (index: number): string => tuple[places[index] as number] as string;
    return decodeRow(
      columns,
      (index) => (textOf(index) === null ? null : (decoders[index]?.(textOf(index)) ?? null)),
      textOf,
    );
  };
}

/** Falls back to the key, so that a bad old value does not stop the update that corrects it. */
export function oldTupleDecoder(table: Table, names: readonly string[]): TupleDecoder {
  const decode = tupleDecoder(table, names);
  const isKept = names.map((name) => table.primaryKey?.columns.includes(name) ?? true);
  return (tuple) => {
    const row = decode(tuple);
    return "reason" in row ? decode(tuple.map((text, index) => (isKept[index] ? text : null))) : row;
  };
}

/** Collects consecutive changes of one table. */
export class ChangeBatch {
  /** The size of values that were read from the table, in addition to the messages. */
  fetchedBytes = 0;
  private readonly rows: Row[] = [];
  private readonly kinds: RowKind[] = [];
  private readonly numbers: number[] = [];
  private readonly badRecords: BadRecord[] = [];

  constructor(readonly tableId: string) {}

  /** Adds one row or an update's two, numbered from `first` on. If one half of an update is bad, both are. */
  add(halves: readonly (readonly [RowKind, DecodedRow])[], fields: Table["columns"], first: number): void {
    const bad = halves.map(([, row]) => row).findLast((row) => "reason" in row);
    for (const [index, [kind, row]] of halves.entries()) {
      const number = first + index;
      if ("reason" in row) this.badRecords.push({ ...row, kind, number });
      else if (bad) {
        const reason = `in the other half of its update, ${bad.reason}`;
        this.badRecords.push({ kind, number, reason, column: bad.column, values: { fields, row } });
      } else {
        this.rows.push(row);
        this.kinds.push(kind);
        this.numbers.push(number);
      }
    }
  }

  toEvent(): RowsEvent {
    const { tableId, rows, kinds, numbers, badRecords } = this;
    const origin = { source: `the changes of ${tableId}`, unit: "row", numbers } as const;
    return { type: "rows", tableId, batch: { rows, kinds, origin }, badRecords };
  }
}
