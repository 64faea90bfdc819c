import { type Column, type Field, isValueError, optionError, type Row, type Value } from "@outfall/connector-api";
import { adviceForText, indexOfName, matchNames } from "@outfall/connector-api/values";
import { namesOf } from "../core/columns.ts";
import type { Input, InputFacts } from "../core/input.ts";
import type { ReadOptions } from "../core/options.ts";
import type { BadRow, PartialRow } from "./batch-builder.ts";
import type { CellReaders } from "./cell-readers.ts";

const LONGEST_VALUE_SHOWN = 60;

type Cells<Cell> = readonly (Cell | null | undefined)[];

/** Turns the cells of a record into a row. A cell that is null or undefined becomes null. */
export class RowReader<Cell> {
  /** For each column, the value to use when the record has no cell for the column. */
  private readonly extraValues: readonly Value[];

  constructor(
    private readonly columns: readonly Column[],
    private readonly readers: readonly ((cell: Cell) => Value)[],
    private readonly asText: (cell: Cell) => string,
    input: InputFacts,
    cellReaders: CellReaders,
  ) {
    this.extraValues = columns.map((column) => input.extraValue(column.name, cellReaders.fromText(column)));
  }

  /** For each column, `cellIndexes` has the index of the column's cell, or -1. */
  read(cells: Cells<Cell>, cellIndexes: readonly number[]): Row | BadRow {
    const row = new Array<Value>(cellIndexes.length);
    try {
      for (let index = 0; index < cellIndexes.length; index++) row[index] = this.readCell(index, cells, cellIndexes);
      return row;
    } catch (error) {
      if (!isValueError(error)) throw error;
      return this.describeBadRow(cells, cellIndexes);
    }
  }

  private readCell(index: number, cells: Cells<Cell>, cellIndexes: readonly number[]): Value {
    const cellIndex = cellIndexes[index] as number;
    if (cellIndex < 0) return this.extraValues[index] as Value;
    const cell = cells[cellIndex];
    return cell === null || cell === undefined ? null : (this.readers[index] as (cell: Cell) => Value)(cell);
  }

  /** The reason names the first invalid cell. The values keep every invalid cell as text. */
  private describeBadRow(cells: Cells<Cell>, cellIndexes: readonly number[]): BadRow {
    const fields: Field[] = [...this.columns];
    let first: BadRow | undefined;
    const row = this.columns.map(({ name, type }, index) => {
      try {
        return this.readCell(index, cells, cellIndexes);
      } catch (error) {
        if (!isValueError(error)) throw error;
        const text = this.asText(cells[cellIndexes[index] as number] as Cell);
        const shown = JSON.stringify(text.slice(0, LONGEST_VALUE_SHOWN));
        first ??= { column: name, reason: `it has ${shown}: ${error.message}${adviceForText(text, type)}` };
        fields[index] = { name, type: { kind: "string" } };
        return text;
      }
    });
    return { ...(first as BadRow), values: { fields, row } };
  }
}

/** Marks the cells of these columns as unset. A bad row is saved without them. */
export function withUnset(result: Row | BadRow, isUnset: readonly boolean[]): PartialRow | BadRow {
  const isSet = (_: unknown, index: number): boolean => !isUnset[index];
  if (!("reason" in result)) return result.map((value, index) => (isUnset[index] ? undefined : value));
  const { values } = result;
  return { ...result, values: values && { fields: values.fields.filter(isSet), row: values.row.filter(isSet) } };
}

export function isExtraColumn({ name }: Field, input: InputFacts): boolean {
  return indexOfName(name, input.extraColumns) >= 0;
}

/** For each of the table's columns, its index in the `names` that the input has. An absent extra column gets -1. */
export function matchColumns(
  columns: readonly Column[],
  names: string[],
  input: InputFacts & Pick<Input, "option">,
  options: ReadOptions,
  mayLackSome = false,
): number[] {
  const indexes = matchNames(namesOf(columns), names);
  const advice = 'Read files with other columns separately, or choose the columns with "read_columns".';
  const missing = columns.find((column, index) => indexes[index] === -1 && !isExtraColumn(column, input));
  if (missing && !(mayLackSome && indexes.some((index) => index >= 0)))
    throw optionError(input.option, `"${input.name}" has no column "${missing.name}".`, advice);

  const unknown = readsAllColumns(options) ? names.find((_, index) => !indexes.includes(index)) : undefined;
  if (unknown === undefined) return indexes;
  throw optionError(input.option, `"${input.name}" has a column "${unknown}" that the first file lacks.`, advice);
}

/** If the job does not choose columns, an unknown column is an error. Skipping the column would lose data silently. */
export function readsAllColumns({ schema, column_names, read_columns }: ReadOptions): boolean {
  return !schema && !column_names && !read_columns;
}
