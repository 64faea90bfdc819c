import { textColumns } from "../core/columns.ts";
import type { InputFormat } from "../core/input.ts";
import { BatchBuilder } from "../values/batch-builder.ts";
import { loadCellReaders } from "../values/cell-readers.ts";
import { RowReader } from "../values/row-reader.ts";
import { lineRules, readRecords } from "./records.ts";

/** SeaTunnel uses the same column name. */
const COLUMN = "content";

/** Text without a schema or a header: each line is a row with one column. */
export const plainTextInput: InputFormat = {
  inspect: async () => textColumns([COLUMN]),
  splitPoints: async (input, options) => readRecords(input, options, lineRules(options, true)),

  async createDecoder(options, { columns }) {
    const cellReaders = await loadCellReaders(options, columns);
    const cellIndexes = columns.map(({ name }) => (name === COLUMN ? 0 : -1));
    const readers = columns.map(() => String);
    return {
      async *read(input, from, to) {
        const reader = new RowReader<string>(columns, readers, String, input, cellReaders);
        for await (const { records, end } of readRecords(input, options, lineRules(options, true), from, to)) {
          const batch = new BatchBuilder(input);
          for (const { text, line } of records) batch.add(line, reader.read([text], cellIndexes));
          yield batch.finish(end);
        }
      },
    };
  },
};
