import { isValueError, type RowBatch, type RowContext } from "@outfall/connector-api";
import { jsonWriter } from "@outfall/connector-api/values";

export type Encoder = (batch: RowBatch) => string;

/** Encodes each row as a line of JSON, and rejects a row that JSON cannot hold. */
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
