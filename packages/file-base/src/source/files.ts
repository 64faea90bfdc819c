import { basename, join } from "node:path";
import { optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { formatOfEnding, missingPackageFor } from "@outfall/formats";
import { endingOf } from "../storage/endings.ts";
import { listMatches } from "../storage/glob.ts";
import type { ListingRules } from "../storage/listing.ts";
import { listDataFiles } from "../storage/listing.ts";
import type { Entry } from "../storage/storage.ts";
import type { TableConfig } from "./config.ts";
import { refuseManaged } from "./managed-folders.ts";

const TOOL_FOLDER = /^_(temporary|tmp|staging|delta_log|change_data|spark_metadata|symlink|impala|_MACOSX)/;

/** Whether a name that Spark and Hadoop skip may be the user's data. */
export function mayBeData({ name, isDirectory }: Entry): boolean {
  if (!name.startsWith("_")) return false;
  if (isDirectory) return !TOOL_FOLDER.test(name);
  const ending = endingOf(name);
  // Tools keep their own notes, such as manifests, in hidden JSON files.
  return ending !== ".json" && (formatOfEnding(ending) ?? missingPackageFor(ending)) !== undefined;
}

/** The files to read, in order, named relative to `path`. If `path` is a file or a stream, its name is the empty string. */
export async function findFiles(config: TableConfig): Promise<string[]> {
  const { path, storage, glob, files } = config;
  const kind = await storage.rootKind();
  if (kind === "file" || kind === "stream") return [""];
  if (kind === "broken link") {
    throw optionError("path", `"${storage.location}" is a link to something that does not exist.`, "Correct the link.");
  }
  // Without real directories, an empty directory and a missing one look the same.
  if (kind === "missing" && config.watch && !storage.directories) return [];
  if (kind === "missing") throw optionError("path", `"${storage.location}" does not exist.`, "Correct it.");
  if (kind === "other") {
    throw optionError("path", `"${path}" is not a file or a directory.`, "Save the data to a file first.");
  }
  const rules: ListingRules = {
    inspect: (name, entries) => refuseManaged(config, storage.pathOf(name), entries),
    // A program that fills a watched folder may use such a name until the file is complete.
    reveals: (entry) => !config.watch && mayBeData(entry),
  };
  const names = files ?? (await (glob ? listMatches(storage, glob, rules) : listDataFiles(storage, rules)));
  const isChosen = (name: string): boolean => config.read_partitions?.some((dir) => isInDirectory(name, dir)) ?? true;
  const chosen = names.filter((name) => passesFilters(config, name) && isChosen(name));
  const doubtful = files || config.read_all_files ? undefined : chosen.find((name) => /(^|\/)_/.test(name));
  if (doubtful === undefined) return chosen;
  throw optionError(
    "path",
    `"${storage.pathOf(doubtful)}" looks like data, but Spark and Hadoop skip a name that starts with "_".`,
    `To read it, ${howToSet("source", "read_all_files", true)}. To skip it, move it away.`,
  );
}

export function passesFilters(config: TableConfig, name: string): boolean {
  const { storage, file_filter_pattern: pattern, filename_extension: extension = "" } = config;
  const spellings = [basename(name), storage.pathOf(name), join(storage.location, name)];
  return name.endsWith(extension) && (!pattern || spellings.some((text) => pattern.test(text)));
}

/** Like `findFiles`, but accepts a missing `path`: the user may have moved the files away after they were loaded. */
export async function existingFiles(config: TableConfig): Promise<string[]> {
  const kind = await config.storage.rootKind();
  return kind === "file" || kind === "directory" || kind === "stream" ? findFiles(config) : [];
}

/** Whether a file's relative path passes through these directories, such as `year=2031/month=04`. */
export function isInDirectory(name: string, directories: string): boolean {
  return `/${name}`.includes(`/${directories.replace(/^\/+|\/+$/g, "")}/`);
}
