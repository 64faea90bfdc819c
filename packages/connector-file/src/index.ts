import { defineSink, defineSource } from "@outfall/connector-api";
import {
  fileSinkMethods,
  fileSinkOptions,
  fileSourceMethods,
  fileSourceOptions,
  sinkCommandLine,
  sourceCommandLine,
} from "@outfall/file-base";
import { localDisk } from "./local-disk.ts";
import { inputPlaces, outputPlaces } from "./places.ts";

export const fileSource = defineSource({
  ...fileSourceMethods(localDisk),
  name: "LocalFile",
  description: "Reads CSV, text, JSON, Parquet, Excel and Debezium files.",
  options: fileSourceOptions,
  places: inputPlaces,
  commandLine: sourceCommandLine(localDisk),
});

export const fileSink = defineSink({
  ...fileSinkMethods(localDisk),
  name: "LocalFile",
  description: "Writes CSV, text, JSON Lines, Parquet or Excel files, with each row exactly once.",
  options: fileSinkOptions,
  places: outputPlaces,
  commandLine: sinkCommandLine(localDisk),
});
