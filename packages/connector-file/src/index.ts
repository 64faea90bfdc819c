import { defineSink, defineSource } from "@outfall/connector-api";
import {
  fileSinkMethods,
  fileSinkOptions,
  fileSourceMethods,
  fileSourceOptions,
  inputPlaces,
  outputPlaces,
  sinkCommandLine,
  sourceCommandLine,
} from "@outfall/file-base";
import { localDisk } from "./local-disk.ts";

export const fileSource = defineSource({
  ...fileSourceMethods(localDisk),
  name: "LocalFile",
  description: "Reads CSV, text, JSON, Parquet, Debezium and other files.",
  options: fileSourceOptions,
  places: (options) => inputPlaces(options, localDisk),
  commandLine: sourceCommandLine(localDisk),
});

export const fileSink = defineSink({
  ...fileSinkMethods(localDisk),
  name: "LocalFile",
  description: "Writes CSV, text, JSON Lines, Parquet or other files, with each row exactly once.",
  options: fileSinkOptions,
  places: (options) => outputPlaces(options, localDisk),
  commandLine: sinkCommandLine(localDisk),
});
