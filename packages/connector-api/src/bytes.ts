// The byte path: rows that go from a source to a sink without becoming JavaScript values.

export { ByteWriter } from "./bytes/byte-writer.ts";
export { type CellConverter, textParser } from "./bytes/parsers.ts";
export { textPrinter } from "./bytes/printers.ts";
export { type ByteColumn, type ByteRows, byteBatch, consecutiveOrigin, countRows, NULL_CELL } from "./data/batch.ts";
export type { BytePath } from "./plugin/source.ts";
