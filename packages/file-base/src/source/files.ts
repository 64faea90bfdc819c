import { basename, join } from "node:path";
import { isValueError } from "@outfall/connector-api";
import { indexOfName } from "@outfall/connector-api/values";
import { type Input, optionError } from "@outfall/formats";
import { listDataFiles } from "../storage/listing.ts";
import { partitionOf } from "../storage/partition-names.ts";
import type { TableConfig } from "./config.ts";

/** The files to read, in order, named relative to `path`. If `path` is a file, its name is the empty string. */
export async function findFiles(config: TableConfig): Promise<string[]> {
  const { path, storage, file_filter_pattern: pattern, filename_extension: extension = "" } = config;
  const kind = await storage.rootKind();
  if (kind === "file") return [""];
  if (kind === "broken link") {
    throw optionError("path", `"${storage.location}" is a link to something that does not exist.`, "Correct the link.");
  }
  if (kind === "missing") {
    const globAdvice = 'Name a directory, and select its files with "file_filter_pattern".';
    throw optionError("path", `"${storage.location}" does not exist.`, /[*?]/.test(path) ? globAdvice : "Correct it.");
  }
  if (kind === "other") {
    throw optionError("path", `"${path}" is not a file or a directory.`, "Save the data to a file first.");
  }
  const matches = (name: string): boolean =>
    !pattern || [basename(name), storage.pathOf(name), join(storage.location, name)].some((text) => pattern.test(text));
  const isChosen = (name: string): boolean => config.read_partitions?.some((dir) => isInDirectory(name, dir)) ?? true;
  return (await listDataFiles(storage)).filter((name) => name.endsWith(extension) && matches(name) && isChosen(name));
}

/** Like `findFiles`, but accepts a missing `path`: the user may have moved the files away after they were loaded. */
export async function existingFiles(config: TableConfig): Promise<string[]> {
  const kind = await config.storage.rootKind();
  return kind === "file" || kind === "directory" ? findFiles(config) : [];
}

/** Whether a file's relative path passes through these directories, such as `year=2031/month=04`. */
export function isInDirectory(name: string, directories: string): boolean {
  return `/${name}`.includes(`/${directories.replace(/^\/+|\/+$/g, "")}/`);
}

/** Describes the current version of a file in the form that the formats read. */
export async function inputOf(config: TableConfig, name: string): Promise<Input> {
  const { storage } = config;
  const path = storage.pathOf(name);
  const version = await storage.stat(name);
  const partition = partitionOf(config.parse_partition_from_path ? name : "");
  const extraColumns = [...partition.keys()];
  return {
    ...version,
    name: path,
    option: "path",
    isGzip: /\.gz$/i.test(path) || config.compress_codec !== "none" || config.archive_compress_codec !== "none",
    extraColumns,
    extraValue(column, parse) {
      const text = [...partition.values()][indexOfName(column, extraColumns)] ?? null;
      try {
        return text === null ? null : parse(text);
      } catch (error) {
        if (!isValueError(error)) throw error;
        const message = `The directory of "${path}" has no valid value for "${column}": ${error.message}.`;
        throw optionError("path", message, 'Rename the directory, or set "parse_partition_from_path" to false.');
      }
    },
    // A watched file may grow during the read. The next poll verifies the part that was read against its checksum.
    open: () => storage.open(name, version, config.watch),
  };
}
