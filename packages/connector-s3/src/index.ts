import { defineSink, defineSource } from "@outfall/connector-api";
import {
  fileSinkMethods,
  fileSourceMethods,
  inputPlaces,
  outputPlaces,
  sinkCommandLine,
  sourceCommandLine,
} from "@outfall/file-base";
import { s3CommandLine } from "./command-line.ts";
import {
  type S3SinkOptions,
  type S3SourceOptions,
  s3SinkOptions,
  s3SourceOptions,
  unusedSinkOptions,
} from "./config.ts";
import { s3Storage } from "./s3-storage.ts";

export const s3Source = defineSource({
  ...fileSourceMethods<S3SourceOptions>(s3Storage),
  name: "S3File",
  description: "Reads CSV, text, JSON, Parquet, Debezium and other files from S3.",
  options: s3SourceOptions,
  places: (options) => inputPlaces(options, s3Storage),
  commandLine: s3CommandLine(sourceCommandLine, "s3://BUCKET/KEY, a folder, or a glob in quotes"),
});

const sinkMethods = fileSinkMethods<S3SinkOptions>(s3Storage);

export const s3Sink = defineSink({
  ...sinkMethods,
  name: "S3File",
  description: "Writes CSV, text, JSON Lines, Parquet or other files to S3, with each row exactly once.",
  options: s3SinkOptions,
  plan(options, context) {
    for (const problem of unusedSinkOptions(options)) context.warn(problem);
    return sinkMethods.plan?.(options, context) ?? {};
  },
  places: (options) => outputPlaces(options, s3Storage),
  commandLine: s3CommandLine(sinkCommandLine, "s3://BUCKET/KEY, or a folder that ends in /"),
});
