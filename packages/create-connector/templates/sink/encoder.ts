import { isValueError, jsonWriter, type RowBatch, type RowContext } from "@outfall/connector-api";

export type Encoder = (batch: RowBatch) => string;

/** Makes a line of JSON of each row, and rejects one that JSON cannot hold. */
export function createEncoder(context: RowContext): Encoder {
  const toJson = jsonWriter({ kind: "row", fields: context.table.columns });
  return (batch) => {
    let text = "";
    for (const [index, row] of batch.rows.entries()) {
      try {
        text += `${toJson(row)}\n`;
      } catch (error) {
        if (!isValueError(error)) throw error;
        context.reject({ batch, index, reason: error.message });
      }
    }
    return text;
  };
}
