import type { Previewer, RowContext } from "@outfall/connector-api";
import { rowAt } from "@outfall/connector-api/bytes";
import { jsonWriter } from "@outfall/connector-api/values";
import { loadFormat } from "@outfall/formats";
import { type FileSinkOptions, writesLines } from "./config.ts";
import { layOut, rejecting } from "./layout.ts";

/** Shows a row as the line that a text file would have, or else as JSON. */
export async function createPreviewer(options: FileSinkOptions, context: RowContext): Promise<Previewer> {
  const { format, partition } = await layOut(options, context.table);
  const isLine = writesLines(await loadFormat(options));
  const asJson = jsonWriter({ kind: "row", fields: context.table.columns });
  return {
    preview(batch, count) {
      const onBadRow = rejecting(batch, context);
      const indexes = [...partition(batch, onBadRow).values()].flat().sort((a, b) => a - b);
      const encode = format.open(batch);
      const lines: string[] = [];
      while (lines.length < count && indexes.length > 0) {
        const index = indexes.shift() as number;
        const { encoded, rows } = encode([index], onBadRow);
        if (rows === 0) continue;
        lines.push(isLine ? String(encoded).slice(0, -options.row_delimiter.length) : asJson(rowAt(batch, index)));
      }
      encode(indexes, onBadRow);
      return lines;
    },
  };
}
