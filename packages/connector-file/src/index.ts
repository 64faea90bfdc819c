import { defineSink, defineSource } from "@outfall/connector-api";
import { fileSinkMethods, fileSinkOptions, fileSourceMethods, fileSourceOptions } from "@outfall/file-base";
import { localDisk } from "./local-disk.ts";
import { inputPlaces, outputPlaces } from "./places.ts";

export const fileSource = defineSource({
  ...fileSourceMethods(localDisk),
  name: "LocalFile",
  description: "Reads CSV, text, JSON Lines, Parquet and Debezium files.",
  options: fileSourceOptions,
  places: inputPlaces,
});

export const fileSink = defineSink({
  ...fileSinkMethods(localDisk),
  name: "LocalFile",
  description: "Writes CSV, text, JSON Lines or Parquet files, with each row exactly once.",
  options: fileSinkOptions,
  places: outputPlaces,
});
