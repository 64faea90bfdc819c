import { messageOf, type TaskContext } from "@outfall/connector-api";
import type { Cluster } from "../cluster/cluster.ts";
import { partitionNamed } from "../cluster/partitions.ts";
import { LATEST, type Offsets, offsetsAt } from "./offsets.ts";

const INTERVAL_MS = 2000;

/** Reports the messages that the sinks have not been given. It has its own timer, because a stalled sink stops the fetches. */
export function watchLag(
  cluster: Cluster,
  isolation: number,
  delivered: () => Offsets,
  { metrics, logger }: TaskContext,
): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  async function measure(): Promise<void> {
    try {
      const ends = await offsetsAt(cluster, Object.keys(delivered()).map(partitionNamed), LATEST, isolation);
      const lags = Object.entries(delivered()).map(([name, offset]) => Math.max(0, (ends[name] ?? 0) - offset));
      if (!isStopped) metrics?.setLag(lags.reduce((sum, lag) => sum + lag, 0));
    } catch (error) {
      // The fetches meet the same error, and decide whether the job fails.
      logger.debug(`The lag is unknown. ${messageOf(error)}`);
    }
    if (!isStopped) timer = setTimeout(measure, INTERVAL_MS);
  }
  if (metrics) void measure();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
