import { adjustable, defineOptions, z } from "@outfall/connector-api";
import { connectionShape, consistencyLevel, LOGIN_OPTIONS } from "../connection/config.ts";

/** In the order of their codes in the protocol. */
export const BATCH_TYPES = ["LOGGED", "UNLOGGED", "COUNTER"] as const;
export type BatchType = (typeof BATCH_TYPES)[number];

export const cassandraSinkOptions = defineOptions(
  {
    ...connectionShape,
    table: z.string().min(1).describe("The target table, which must exist."),
    consistency_level: adjustable(consistencyLevel.exclude(["SERIAL", "LOCAL_SERIAL"]))
      .default("LOCAL_ONE")
      .describe("Consistency of the writes."),
    fields: z.array(z.string()).optional().describe("The columns to write; all of the table's by default."),
    batch_size: adjustable(z.int().min(1))
      .default(5000)
      .describe("The most rows buffered before they are grouped and sent."),
    batch_type: adjustable(z.enum(BATCH_TYPES)).default("UNLOGGED").describe("The type of each request's batch."),
    async_write: adjustable(z.boolean()).default(true).describe("Whether several requests may be in flight at once."),
  },
  { bundled: [LOGIN_OPTIONS] },
);

export type CassandraSinkOptions = z.output<typeof cassandraSinkOptions>;
