import type { Previewer, RowContext } from "@outfall/connector-api";
import { jsonWriter } from "@outfall/connector-api/values";
import { isBinary, rejectionOf } from "@outfall/formats";
import type { FileSinkOptions } from "./config.ts";
import { layOut } from "./layout.ts";

/** Shows a row as the line that a text file would have, or else as JSON. */
export async function createPreviewer(options: FileSinkOptions, { table, reject }: RowContext): Promise<Previewer> {
  const { format, directoryOf } = await layOut(options, table);
  const asJson = jsonWriter({ kind: "row", fields: table.columns });
  return {
    preview(batch, count) {
      const lines: string[] = [];
      for (const [index, row] of batch.rows.entries()) {
        try {
          directoryOf(row);
          const encoded = format.encode(row);
          if (lines.length < count) lines.push(isBinary(options) ? asJson(row) : String(encoded));
        } catch (error) {
          reject({ batch, index, ...rejectionOf(error) });
        }
      }
      return lines;
    },
  };
}
