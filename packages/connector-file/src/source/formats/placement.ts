import { matchNames, type Table } from "@outfall/connector-api";
import { optionError } from "../../options/option-error.ts";
import type { TableOptions } from "../config.ts";
import type { InputFile } from "../files.ts";
import { isInPath } from "../row-reader.ts";

/** Where each column of the table is among a file's named columns. It is -1 for one that a directory gives. */
export function placeByName(names: readonly string[], file: InputFile, table: Table, options: TableOptions): number[] {
  const { columns } = table;
  const places = matchNames(
    columns.map(({ name }) => name),
    names,
  );
  const advice = 'Read files with other columns separately, or choose the columns with "read_columns".';
  const missing = columns.find((column, index) => places[index] === -1 && !isInPath(column, file));
  if (missing) throw optionError("path", `"${file.path}" has no column "${missing.name}".`, advice);

  const extra = takesAllColumns(options) ? names.find((_, index) => !places.includes(index)) : undefined;
  if (extra !== undefined) {
    throw optionError("path", `"${file.path}" has a column "${extra}" that the first file lacks.`, advice);
  }
  return places;
}

/** If the job chose no columns, one that is left out would be lost without anyone having asked for that. */
export function takesAllColumns({ schema, read_columns }: TableOptions): boolean {
  return !schema && !read_columns;
}
