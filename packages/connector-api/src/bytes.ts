// Batches of columns, whose cells can go from a source to a sink without becoming JavaScript values.

export { type Columns, consecutiveOrigin, expires, isNumbered } from "./batch/batch.ts";
export {
  type BatchParts,
  type ByteColumn,
  type ByteRows,
  byteBatch,
  columnBatch,
  columnOf,
  countRows,
  isUnset,
  rowAt,
  sliceRows,
  withParts,
} from "./batch/columns.ts";
export { NULL_CELL, type RawCells, UNSET_CELL, Vector, viewOf } from "./batch/vector.ts";
export { ByteWriter } from "./bytes/byte-writer.ts";
export { compareBytes } from "./bytes/compare.ts";
export { converter, textParser, textPrinter } from "./bytes/converters.ts";
export { type CellConverter, DECODERS, type Decode, type Encoding, encodingFor } from "./bytes/encodings.ts";
export { readInt64 } from "./bytes/printers.ts";
export { borrowWriter, returnWriter } from "./bytes/writer-pool.ts";
export { DATE_EPOCH } from "./values/calendar.ts";
