import {
  type Column,
  type DataType,
  isOptionsError,
  isValueError,
  type Table,
  type Value,
  ValueError,
} from "@outfall/connector-api";
import { plainType } from "@outfall/connector-api/values";
import type { ReadOptions } from "@outfall/formats/tabular";
import {
  type BadRow,
  BatchBuilder,
  type CellReaders,
  declaredColumns,
  expectedNames,
  findHeader,
  headerNames,
  type InputFormat,
  inputChanged,
  isoReader,
  isTemporal,
  loadCellReaders,
  matchColumns,
  positionalLayout,
  RowReader,
  readZipEntries,
  rowFromParts,
  type Search,
  type TextReader,
  unreadable,
} from "@outfall/formats/tabular";
import { type Cell, LAST_SERIAL, textOf, type ValueKind } from "./cells.ts";
import type { SheetStart } from "./choose-sheet.ts";
import { chooseSheet, readStart } from "./choose-sheet.ts";
import { findMerges, withMerged } from "./merged-cells.ts";
import type { SheetPart } from "./workbook.ts";
import { openWorkbook, readSheet, type SheetRow } from "./workbook.ts";

/** The type of a column that has both kinds of cells. Any other mix is text. */
const WIDER_KINDS: Readonly<Record<string, "double" | "timestamp">> = {
  "bigint,double": "double",
  "date,timestamp": "timestamp",
};

interface Sheet {
  /** Absent if the sheet has no header. */
  readonly names?: string[];
  /** The number of empty columns to the left of the table. `names` starts after them. */
  readonly margin: number;
  readonly firstWidth: number;
  /** The rows below the header. Can be called several times. */
  rows(): AsyncIterable<SheetRow[]>;
}

export const excelInput: InputFormat = {
  async inspect(input, options, hints = {}) {
    for await (const sheet of withSheet({ ...hints, input, options, expected: expectedNames(input, options, hints) })) {
      const { names = [] } = sheet;
      const kinds = hints.target || declaredColumns(options) ? [] : await columnKinds(sheet);
      return names.map((name, index): Column => ({ name, type: { kind: kinds[index] ?? "string" } }));
    }
    return undefined;
  },

  async createDecoder(options, table) {
    const cellReaders = await loadCellReaders(options, table.columns);
    const readers = table.columns.map((column) => cellReader(column, cellReaders, options));
    return {
      async *read(input, from) {
        if (from && from.next > 1 && from.stamp !== input.stamp) throw inputChanged(input);
        const search = { input, options, expected: expectedNames(input, options, table) };
        const reader = new RowReader(table.columns, readers, textOf, input, cellReaders);
        for await (const sheet of withSheet(search, from !== undefined)) {
          const { cellIndexes, width } = layoutOf(sheet, table, search);
          for await (const rows of sheet.rows()) {
            const batch = new BatchBuilder(input, "row");
            const unread = rows.filter(({ number }) => number >= (from?.next ?? 1));
            for (const { number, cells } of unread) {
              batch.add(
                number,
                strayValue(cells, sheet.margin, width) ?? reader.read(cells.slice(sheet.margin), cellIndexes),
              );
            }
            const last = unread.at(-1);
            if (last) yield batch.finish({ stamp: input.stamp, next: last.number + 1, offset: 0, crc: 0 });
          }
        }
      },
    };
  },
};

/** Yields the sheet once, unless it is empty, and keeps the file open until the caller's loop ends. */
async function* withSheet(search: Search, isBegun = false): AsyncGenerator<Sheet> {
  const { input, options } = search;
  const opened = await input.open();
  const explain = (cause: unknown): never => {
    throw isOptionsError(cause) ? cause : unreadable(input, cause, "an .xlsx workbook");
  };
  try {
    const entries = await readZipEntries(input, opened, options.max_unpacked_size).catch(explain);
    const workbook = await openWorkbook(entries, input, options).catch(explain);
    async function* rowsFrom(sheet: SheetPart, first: number): AsyncGenerator<SheetRow[]> {
      try {
        for await (const rows of readSheet(workbook, sheet)) yield rows.filter(({ number }) => number >= first);
      } catch (cause) {
        explain(cause);
      }
    }
    const skipped = options.skip_header_row_number;
    const starts: SheetStart[] = [];
    for (const sheet of workbook.sheets) starts.push(await readStart(sheet, rowsFrom(sheet, skipped), skipped));
    const chosen = chooseSheet(starts, search, isBegun);
    if (!chosen) return;
    const { sheet, top, lastSkipped, firstWidth } = chosen;
    const header = findHeader(top, lastSkipped, search);
    const below = header ? top.filter(({ line }) => line > header.line).concat(header) : [];
    const margin = header
      ? Math.min(...below.map(({ names }) => names.findIndex(Boolean)).filter((index) => index >= 0))
      : 0;
    yield {
      names: header && headerNames(header, search).slice(margin),
      margin,
      firstWidth,
      async *rows() {
        yield* withMerged(rowsFrom(sheet, header?.nextLine ?? skipped + 1), await findMerges(sheet).catch(explain));
      },
    };
  } finally {
    await opened.close();
  }
}

/** Returns a bad row if a cell to the left or the right of the table has a value. */
function strayValue(cells: SheetRow["cells"], margin: number, width: number): BadRow | undefined {
  const index = cells.findIndex((cell, at) => Boolean(cell) && (at < margin || at >= margin + width));
  if (index < 0) return undefined;
  return {
    reason: `it has a value in column ${index + 1}, and the table has the columns ${margin + 1} to ${margin + width}`,
    text: Array.from(cells, (cell = "") => textOf(cell)).join("\t"),
  };
}

function layoutOf(
  { names, firstWidth }: Sheet,
  table: Table,
  search: Search,
): { cellIndexes: number[]; width: number } {
  if (!names) return positionalLayout(table, firstWidth, search);
  return { cellIndexes: matchColumns(table.columns, names, search.input, search.options), width: names.length };
}

/** With no schema and no target, a column has a type if all its cells agree on one. */
async function columnKinds(sheet: Sheet): Promise<(ValueKind | "string" | undefined)[]> {
  const found = (sheet.names ?? []).map(() => new Set<ValueKind | "string">());
  for await (const rows of sheet.rows()) {
    for (const { cells } of rows) {
      for (const [index, kinds] of found.entries()) {
        const cell = cells[sheet.margin + index];
        const kind = typeof cell === "string" ? cell && "string" : cell?.kind;
        if (kind && kind !== "error") kinds.add(kind);
      }
    }
  }
  return found.map((kinds) => (kinds.size === 1 ? [...kinds][0] : WIDER_KINDS[[...kinds].sort().join()]));
}

function cellReader(column: Column, cellReaders: CellReaders, options: ReadOptions): (cell: Cell) => Value {
  const { type } = column;
  const readText = textCellReader(column, cellReaders, options);
  const readPlain = isoReader(type, options);
  return (cell) => {
    if (textOf(cell) === options.null_format) return null;
    if (typeof cell === "string") return readText(cell);
    if (cell.kind === "error") throw new ValueError("the cell has no usable value");
    if (!isTemporal(type.kind) || (cell.kind !== "bigint" && cell.kind !== "double")) return readPlain(cell.text);
    try {
      // A number such as 20310405 in a date column is what the patterns and epoch_unit are for.
      return readText(cell.text);
    } catch (error) {
      if (!isValueError(error) || Number(cell.text) > LAST_SERIAL) throw error;
      throw new ValueError(
        `the cell is a plain number; in the workbook, format it as a ${type.kind === "time" ? "time" : "date"}`,
      );
    }
  };
}

/** Also reads SeaTunnel's forms: bytes as a list of numbers, and a nested row's fields joined by `field_delimiter`. */
function textCellReader(
  { name, type }: Column,
  cellReaders: CellReaders,
  { field_delimiter: delimiter }: ReadOptions,
): TextReader {
  const readerOf = (inner: DataType): TextReader => cellReaders.fromText({ name, type: inner });
  const read = readerOf(type);
  if (plainType(type).kind === "bytes") {
    const readNumbers = readerOf({ kind: "array", element: { kind: "tinyint" } });
    return (text) => (text.startsWith("[") ? Buffer.from(readNumbers(text) as number[]) : read(text));
  }
  if (type.kind !== "row" || delimiter === undefined) return read;
  // Inside a nested row, SeaTunnel writes bytes as they are.
  const readers = type.fields.map(
    (field): TextReader => (field.type.kind === "bytes" ? (text) => Buffer.from(text) : readerOf(field.type)),
  );
  return rowFromParts(readers, (text) => text.split(delimiter));
}
