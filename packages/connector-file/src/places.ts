// Tells the runner which local paths a job reads, writes and deletes. The runner refuses a job whose paths overlap.
import type { Place } from "@outfall/connector-api";
import type { FileSinkOptions, FileSourceOptions } from "@outfall/file-base";
import { dropsData, existingFiles, isHidden, mayBePartition, tablesOf, targetKindOf } from "@outfall/file-base";
import { localDisk } from "./local-disk.ts";

const isVisible = (names: readonly string[]): boolean => !names.some(isHidden);

export async function inputPlaces(options: FileSourceOptions): Promise<Place[]> {
  const places: Place[] = [];
  for (const [index, table] of (await tablesOf(options, localDisk)).entries()) {
    const { watch, storage } = table;
    if ((await storage.rootKind()) === "stream") continue;
    const path = table.glob ? storage.pathOf("") : table.path;
    const option = options.tables_configs ? ["tables_configs", index, "path"] : ["path"];
    // With a filter, the other files in the directory are not input.
    const isFiltered =
      table.file_filter_pattern || table.filename_extension || table.read_partitions || table.glob || table.files;
    if (watch || !isFiltered) places.push({ access: watch ? "watch" : "read", path, option, reaches: isVisible });
    // Each file is listed too, because a file may be a link into another directory.
    for (const name of await existingFiles(table)) places.push({ access: "read", path: storage.pathOf(name), option });
  }
  return places;
}

export function outputPlaces(options: FileSinkOptions): Place[] {
  if (targetKindOf(options) === "standard output") return [];
  const place = { path: options.path, option: ["path"] };
  const written: Place = { ...place, access: "write", reaches: ([name = ""]) => mayBePartition(name, options) };
  const deleted: Place = { ...place, access: "delete", reaches: isVisible };
  return dropsData(options) ? [written, deleted] : [written];
}
