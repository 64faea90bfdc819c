import type { Format } from "../core/format.ts";

/** The libraries are loaded only when a job needs them. */
export const parquetFormat: Format = {
  traits: { needsRandomAccess: true, hasSchema: true },
  readOptions: () => ["null_format"],
  writeOptions: ["parquet_timestamp_unit", "parquet_time_type", "parquet_uuid_type", "parquet_decimal_types"],
  codecs: ["gzip", "zstd", "snappy"],
  commandOptions: { compress_codec: "snappy" },
  // The magic, and the first byte of a page header. Hive, Athena and Redshift write files without an ending.
  signature: "PAR1\x15",
  input: async () => (await import("./reader.ts")).parquetInput,
  output: async (options, columns) => (await import("./writer.ts")).parquetOutput(options, columns),
};
