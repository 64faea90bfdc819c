// The entry for format-excel, which finds headers and reads cells as the CSV reader does.
export { type ArchiveEntry, readZipEntries } from "./compression/zip.ts";
export { declaredColumns } from "./core/columns.ts";
export type { Format } from "./core/format.ts";
export { type Input, type InputFormat, inputChanged, unreadable } from "./core/input.ts";
export type { ReadOptions, WriteOptions } from "./core/options.ts";
export { encodeCells, type OutputColumn, type OutputFormat } from "./core/output.ts";
export {
  expectedNames,
  findHeader,
  headerNames,
  matchScore,
  positionalLayout,
  RECORDS_SEARCHED,
  type Search,
  type TopRecord,
  topRecord,
} from "./csv/header.ts";
export { linesOf } from "./text/line-output.ts";
export { type BadRow, BatchBuilder } from "./values/batch-builder.ts";
export { type CellReaders, isoReader, loadCellReaders } from "./values/cell-readers.ts";
export { isTemporal } from "./values/date-pattern.ts";
export { rowFromParts, type TextReader } from "./values/hive-text.ts";
export { matchColumns, RowReader } from "./values/row-reader.ts";
