import type { EncodedRow } from "./encoder.ts";
import { PARTITION_OVERHEAD } from "./mutation-size.ts";
import type { Replicas, Ring } from "./ring.ts";
import type { ServerLimits } from "./server-limits.ts";

/** The server has no batch limit within one partition, but a larger request only holds up others. */
const SINGLE_PARTITION_BYTES = 64 * 1024;

/** The rows of one request. */
export interface RowGroup {
  readonly replicas: Replicas;
  readonly rows: EncodedRow[];
}

interface SizedGroup extends RowGroup {
  size: number;
  partitions: number;
}

/**
 * Packs rows into requests. The rows of a partition stay together, and partitions share a request only with others
 * on the same replicas, as far as the server takes that without a warning.
 */
export function* groupRows(rows: readonly EncodedRow[], ring: Ring, limits: ServerLimits): Generator<RowGroup> {
  const sorted = inTokenOrder(rows);
  const filling = new Map<Replicas, SizedGroup>();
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
  // An array that has grown old would keep the rows alive until the next full collection.
  sorted.length = 0;
}

/**
 * Sorts numbers that are a token's leading bits and a row's index, which allocates nothing for a row. In the rare case
 * that two partitions agree in those bits, their rows mix, and fill more requests than they had to.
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
  for (let place = 0; place < rows.length; place++) {
    const key = keys[place] as number;
    sorted[place] = rows[key - Math.floor(key / indexes) * indexes] as EncodedRow;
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
