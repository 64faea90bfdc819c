import { isAscii } from "node:buffer";
import type { Row, RowBatch, Value } from "@outfall/connector-api";
import { columnOf, type Vector } from "@outfall/connector-api/bytes";
import type { InputColumn } from "./input.ts";

/** A larger buffer has few and long cells, or is shared by many batches. */
const MOST_TEXT_BYTES = 1000 * 1000;

/** Gives rows in which only these columns are decoded. A row is valid until the next call. */
export function rowReader(batch: RowBatch, columns: readonly InputColumn[]): (index: number) => Row {
  if (!batch.columns) return (index) => batch.rows[index] as Row;
  const places = [...new Set(columns.map(({ index }) => index))].filter((place) => place >= 0);
  const vectors = places.map((place) => columnOf(batch, place));
  const texts = textsOf(vectors);
  const row: Value[] = batch.columns.vectors.map(() => null);
  return (index) => {
    for (let at = 0; at < places.length; at++) {
      const vector = vectors[at] as Vector;
      const text = texts[at];
      const start = text === undefined ? -1 : vector.start(index);
      row[places[at] as number] = start < 0 ? vector.value(index) : (text as string).slice(start, vector.end(index));
    }
    return row;
  };
}

/** In ASCII, a cell is a slice of the buffer's text. That is several times quicker than a call into Node for each cell. */
function textsOf(vectors: readonly Vector[]): (string | undefined)[] {
  let last: { readonly view: DataView; readonly text?: string } | undefined;
  return vectors.map(({ encoding, view }) => {
    const { buffer, byteOffset, byteLength } = view;
    if (encoding !== "utf8" || byteLength > MOST_TEXT_BYTES) return undefined;
    // The columns of a batch mostly share one buffer.
    if (last?.view.buffer !== buffer || last.view.byteOffset !== byteOffset || last.view.byteLength !== byteLength) {
      const bytes = Buffer.from(buffer, byteOffset, byteLength);
      last = { view, text: isAscii(bytes) ? bytes.toString("latin1") : undefined };
    }
    return last.text;
  });
}
