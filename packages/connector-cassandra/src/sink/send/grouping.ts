import type { Ring } from "../../cluster/ring.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import type { Routing } from "../../protocol/transport.ts";
import type { EncodedRow } from "../encode/encoder.ts";
import { PARTITION_OVERHEAD } from "../encode/mutation-size.ts";

/** The server's batch limit does not apply to a single partition, but a larger request would delay other requests. */
const SINGLE_PARTITION_BYTES = 64 * 1024;

/** The rows of one request. */
export interface RowGroup {
  readonly replicas: Routing;
  readonly rows: EncodedRow[];
}

/**
 * Packs rows into requests. The rows of a partition stay together. Partitions with the same replicas share a request,
 * up to the size at which the server would warn.
 */
export function* groupRows(rows: readonly EncodedRow[], ring: Ring, limits: ServerLimits): Generator<RowGroup> {
  const sorted = inTokenOrder(rows);
  const filling = new Map<Routing, RowGroup & { size: number; partitions: number }>();
  for (let start = 0, end = 0; start < sorted.length; start = end) {
    const { token } = sorted[start] as EncodedRow;
    let size = PARTITION_OVERHEAD;
    while (sorted[end]?.token === token) size += (sorted[end++] as EncodedRow).size;
    const replicas = ring.replicasOf(token);
    if (size > limits.batchBytes) {
      const chunkBytes = Math.min(SINGLE_PARTITION_BYTES, limits.mutationBytes);
      yield* inChunks({ replicas, rows: sorted.slice(start, end) }, chunkBytes);
      continue;
    }
    let group = filling.get(replicas);
    if (!group || group.partitions >= limits.batchPartitions || group.size + size > limits.batchBytes) {
      if (group) yield group;
      group = { replicas, rows: [], size: 0, partitions: 0 };
      filling.set(replicas, group);
    }
    for (let index = start; index < end; index++) group.rows.push(sorted[index] as EncodedRow);
    group.size += size;
    group.partitions++;
  }
  yield* filling.values();
  // Once in the garbage collector's old generation, the array would keep the rows alive until a major collection.
  sorted.length = 0;
}

/**
 * Sorts without allocating per row: each sort key is a number made of the token's leading bits and the row's index. In
 * rare cases two partitions have the same leading bits. Their rows then interleave, which only costs extra requests.
 */
function inTokenOrder(rows: readonly EncodedRow[]): EncodedRow[] {
  const indexes = 2 ** Math.ceil(Math.log2(rows.length));
  // A token has 64 bits, and a number is exact to 53.
  const step = indexes * 2 ** 11;
  const keys = new Float64Array(rows.length);
  for (let index = 0; index < rows.length; index++) {
    keys[index] = Math.floor((rows[index] as EncodedRow).token / step) * indexes + index;
  }
  keys.sort();
  const sorted = new Array<EncodedRow>(rows.length);
  for (let position = 0; position < rows.length; position++) {
    const key = keys[position] as number;
    sorted[position] = rows[key - Math.floor(key / indexes) * indexes] as EncodedRow;
  }
  return sorted;
}

function* inChunks({ replicas, rows }: RowGroup, chunkBytes: number): Generator<RowGroup> {
  let chunk: EncodedRow[] = [];
  let size = 0;
  for (const row of rows) {
    if (chunk.length > 0 && size + row.size > chunkBytes) {
      yield { replicas, rows: chunk };
      chunk = [];
      size = 0;
    }
    chunk.push(row);
    size += row.size;
  }
  yield { replicas, rows: chunk };
}
