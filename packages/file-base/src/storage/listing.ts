import { posix } from "node:path";
import { unlessMissing } from "@outfall/connector-api/fs";
import type { Entry, SourceStorage } from "./storage.ts";

/** Sorts `part-9` before `part-10`, whatever the machine's locale is. */
const { compare } = new Intl.Collator("en", { numeric: true });

/** Hidden files and directories are not data. Hadoop and Spark have the same rule. */
export function isHidden(name: string): boolean {
  return name.startsWith("_") || name.startsWith(".");
}

export interface ListingRules {
  mayEnter?(directory: string): boolean;
  /** Whether to list this hidden file or directory anyway. */
  reveals?(entry: Entry): boolean;
  /** Gets all the entries of each directory, hidden ones too. */
  inspect?(directory: string, entries: readonly Entry[]): void;
}

/** The sorted names of the data files in a directory and its subdirectories. A missing directory has no files. */
export async function listDataFiles(
  storage: SourceStorage,
  rules: ListingRules = {},
  directory = "",
): Promise<string[]> {
  const entries = (await unlessMissing(storage.list(directory))) ?? [];
  rules.inspect?.(directory, entries);
  const files: string[] = [];
  const isListed = (entry: Entry) => !isHidden(entry.name) || rules.reveals?.(entry);
  for (const entry of entries.filter(isListed).sort((a, b) => compare(a.name, b.name))) {
    const name = posix.join(directory, entry.name);
    if (!entry.isDirectory) files.push(name);
    else if (rules.mayEnter?.(name) ?? true)
      for (const file of await listDataFiles(storage, rules, name)) files.push(file);
  }
  return files;
}
