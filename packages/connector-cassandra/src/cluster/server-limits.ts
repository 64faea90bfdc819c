import type { Logger } from "@outfall/connector-api";
import { ifRefused, logAsUnknown } from "../protocol/errors.ts";
import type { Session } from "./session.ts";

export interface ServerLimits {
  /** The server warns about a multi-partition batch that exceeds either limit. The bytes are those of the mutations. */
  readonly batchBytes: number;
  readonly batchPartitions: number;
  /** The size limit for one partition in one request. */
  readonly mutationBytes: number;
}

/** The server's defaults, under the setting names that every version since 4.0 reports. */
const DEFAULTS = {
  batch_size_warn_threshold_in_kb: 5,
  unlogged_batch_across_partitions_warn_threshold: 10,
  max_mutation_size_in_kb: 16 * 1024,
  native_transport_max_frame_size_in_mb: 16,
};

export async function readServerLimits({ client }: Session, logger: Logger): Promise<ServerLimits> {
  const names = Object.keys(DEFAULTS).map((name) => `'${name}'`);
  const query = `SELECT name, value FROM system_views.settings WHERE name IN (${names})`;
  const result = await client.execute(query).catch(ifRefused(logAsUnknown(logger, "the server's limits")));
  const setting = (name: keyof typeof DEFAULTS): number =>
    Number(result?.rows.find((row) => row.name === name)?.value) || DEFAULTS[name];
  return {
    batchBytes: setting("batch_size_warn_threshold_in_kb") * 1024,
    batchPartitions: setting("unlogged_batch_across_partitions_warn_threshold"),
    mutationBytes:
      Math.min(setting("max_mutation_size_in_kb"), setting("native_transport_max_frame_size_in_mb") * 1024) * 1024,
  };
}
