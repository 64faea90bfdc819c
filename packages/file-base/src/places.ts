// Tells the runner which paths a job reads, writes and deletes. The runner refuses a job whose paths overlap.
import type { Place } from "@outfall/connector-api";
import { dropsData, type FileSinkOptions, targetKindOf } from "./sink/config.ts";
import { mayBePartition } from "./sink/layout.ts";
import { type FileSourceOptions, tablesOf } from "./source/config.ts";
import { existingFiles } from "./source/files.ts";
import { isHidden } from "./storage/listing.ts";
import type { StorageFactory } from "./storage/storage.ts";

const isVisible = (names: readonly string[]): boolean => !names.some(isHidden);

export async function inputPlaces<O extends FileSourceOptions>(
  options: O,
  createStorage: StorageFactory<O>,
): Promise<Place[]> {
  const places: Place[] = [];
  for (const [index, table] of (await tablesOf(options, createStorage)).entries()) {
    const { watch, storage } = table;
    if ((await storage.rootKind()) === "stream") continue;
    const path = storage.urlOf?.("") ?? (table.glob ? storage.pathOf("") : table.path);
    const option = options.tables_configs ? ["tables_configs", index, "path"] : ["path"];
    // With a filter, the other files in the directory are not input.
    const isFiltered =
      table.file_filter_pattern || table.filename_extension || table.read_partitions || table.glob || table.files;
    if (watch || !isFiltered) places.push({ access: watch ? "watch" : "read", path, option, reaches: isVisible });
    // Each file is listed too, because a file may be a link into another directory.
    for (const name of await existingFiles(table))
      places.push({ access: "read", path: storage.urlOf?.(name) ?? storage.pathOf(name), option });
  }
  return places;
}

export function outputPlaces<O extends FileSinkOptions>(options: O, createStorage: StorageFactory<O>): Place[] {
  if (targetKindOf(options) === "standard output") return [];
  const place = { path: createStorage(options.path, options).urlOf?.("") ?? options.path, option: ["path"] };
  const written: Place = { ...place, access: "write", reaches: ([name = ""]) => mayBePartition(name, options) };
  const deleted: Place = { ...place, access: "delete", reaches: isVisible };
  return dropsData(options) ? [written, deleted] : [written];
}
