import type { Logger } from "@outfall/connector-api";
import { describeFailure, isRefusal } from "../connection/failures.ts";
import type { Session } from "../connection/session.ts";

export interface ServerLimits {
  /** A batch over several partitions draws a warning above either of these. Bytes are as the server counts them. */
  readonly batchBytes: number;
  readonly batchPartitions: number;
  /** The most that one partition of one request may hold. */
  readonly mutationBytes: number;
}

/** The settings under the names that every version since 4.0 has, with the server's defaults. */
const DEFAULTS = {
  batch_size_warn_threshold_in_kb: 5,
  unlogged_batch_across_partitions_warn_threshold: 10,
  max_mutation_size_in_kb: 16 * 1024,
  native_transport_max_frame_size_in_mb: 16,
};

export async function readServerLimits({ client }: Session, logger: Logger): Promise<ServerLimits> {
  const names = Object.keys(DEFAULTS).map((name) => `'${name}'`);
  const { rows } = await client
    .execute(`SELECT name, value FROM system_views.settings WHERE name IN (${names})`)
    .catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      logger.debug(`Assuming the server's default limits, as its settings cannot be read: ${describeFailure(error)}.`);
      return { rows: [] };
    });
  const setting = (name: keyof typeof DEFAULTS): number =>
    Number(rows.find((row) => row.name === name)?.value) || DEFAULTS[name];
  return {
    batchBytes: setting("batch_size_warn_threshold_in_kb") * 1024,
    batchPartitions: setting("unlogged_batch_across_partitions_warn_threshold"),
    mutationBytes:
      Math.min(setting("max_mutation_size_in_kb"), setting("native_transport_max_frame_size_in_mb") * 1024) * 1024,
  };
}
