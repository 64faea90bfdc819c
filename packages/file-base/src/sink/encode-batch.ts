import type { Rejection, Row, RowBatch } from "@outfall/connector-api";
import { countRows } from "@outfall/connector-api/bytes";
import { rejectionOf } from "@outfall/formats";
import type { Layout } from "./layout.ts";

/** Consecutive rows of a batch, encoded for the serializer. */
export interface Piece {
  readonly encoded: unknown;
  readonly count: number;
  readonly directory: string;
}

/** As `SinkWriter.acceptsBytes`. */
export function acceptsBytes({ format, isPartitioned }: Layout): true | string {
  if (isPartitioned) return "the output is partitioned";
  return typeof format.encodeBytes === "function" || (format.encodeBytes ?? "the output is not CSV");
}

/**
 * Encodes the row at `index`. On the fast path, also encodes the rows after it, up to `most` rows in all.
 * Returns undefined after rejecting the row.
 */
export function encodePiece(
  { format, directoryOf, isPartitioned }: Layout,
  batch: RowBatch,
  index: number,
  most: number,
  context: { reject(rejection: Rejection): void },
): Piece | undefined {
  if (batch.bytes && typeof format.encodeBytes === "function" && !isPartitioned) {
    const { encoded, count } = format.encodeBytes(batch.bytes, index, Math.min(countRows(batch), index + most));
    if (count > 0) return { encoded, count, directory: "" };
  }
  const row = batch.rows[index] as Row;
  try {
    return { directory: directoryOf(row), encoded: format.encode(row), count: 1 };
  } catch (error) {
    context.reject({ batch, index, ...rejectionOf(error) });
    return undefined;
  }
}
