// Rows in the binary format of COPY: the number of cells, and then each cell with its length.
import { ByteWriter, NULL_CELL } from "@outfall/connector-api/bytes";
import type { Collector } from "../server/protocol.ts";

const HEADER_BYTES = 19;
const COUNT_BYTES = 2;
const CHUNK_BYTES = 256 * 1024;
/** Room for the row that passes `CHUNK_BYTES`. */
const SLACK_BYTES = 4096;

export interface RowChunk {
  readonly buffer: Buffer;
  readonly count: number;
}

/** The server sends one message for each row. The first also has the header, and the last has only the trailer. */
export function chunkCollector(maxRows: number): Collector<RowChunk> {
  let out = new ByteWriter(SLACK_BYTES);
  let count = 0;
  let skipped = HEADER_BYTES;
  function take(): RowChunk {
    const chunk = { buffer: out.buffer.subarray(0, out.length), count };
    out = new ByteWriter(Math.min(out.length, CHUNK_BYTES) + SLACK_BYTES);
    count = 0;
    return chunk;
  }
  return {
    add(message, deliver) {
      const row = skipped > 0 ? message.subarray(skipped) : message;
      skipped = 0;
      if (row.length === COUNT_BYTES) return;
      out.bytes(row);
      if (++count >= maxRows || out.length >= CHUNK_BYTES) deliver(take());
    },
    end(deliver) {
      if (count > 0) deliver(take());
    },
  };
}

/** The `offsets` of `ByteRows`. A null cell's end is where the next cell's length starts. */
export function findCells({ buffer, count }: RowChunk, width: number): Int32Array {
  const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  const offsets = new Int32Array(2 * count * width);
  for (let slot = 0, at = 0; slot < offsets.length; ) {
    at += COUNT_BYTES;
    for (let cell = 0; cell < width; cell++, slot += 2) {
      const length = view.getInt32(at);
      at += 4;
      offsets[slot] = length < 0 ? NULL_CELL : at;
      if (length > 0) at += length;
      offsets[slot + 1] = at;
    }
  }
  return offsets;
}

/** The first `count` rows, and the others. */
export function cutChunk(chunk: RowChunk, width: number, count: number): [RowChunk, RowChunk] {
  const end = findCells({ buffer: chunk.buffer, count }, width).at(-1) ?? 0;
  return [
    { buffer: chunk.buffer.subarray(0, end), count },
    { buffer: chunk.buffer.subarray(end), count: chunk.count - count },
  ];
}
