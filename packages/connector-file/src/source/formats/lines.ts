import { loadCellReaders } from "../cells.ts";
import type { TableOptions } from "../config.ts";
import { type InputFormat, type RecordRules, textColumns } from "../format.ts";
import { PieceBuilder } from "../piece-builder.ts";
import { readRecords } from "../records.ts";
import { RowReader } from "../row-reader.ts";

/** SeaTunnel's name for it. */
const COLUMN = "content";

/** Text without a schema: each line is a row of one column. */
export const wholeLines: InputFormat = {
  inspect: async () => textColumns([COLUMN]),
  recordRules: async (_file, options) => rulesOf(options),
  async createDecoder(options, { columns }) {
    const cellReaders = await loadCellReaders(options);
    const places = columns.map(({ name }) => (name === COLUMN ? 0 : -1));
    return {
      async *read(file, from, to) {
        const readers = columns.map(() => String);
        const reader = new RowReader<string>(columns, readers, String, file, cellReaders);
        for await (const { texts, lines, end } of readRecords(file, options, rulesOf(options), from, to)) {
          const piece = new PieceBuilder(file);
          for (const [index, text] of texts.entries()) piece.add(lines[index] as number, reader.read([text], places));
          yield piece.finish(end);
        }
      },
    };
  },
};

function rulesOf(options: TableOptions): RecordRules {
  return { firstLine: options.skip_header_row_number + 1, keepsBlankLines: true };
}
