import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { unlessMissing } from "@outfall/connector-api";

/** Puts `part-9` before `part-10`, in every locale. */
const { compare } = new Intl.Collator("en", { numeric: true });

/** Such names are not data, for Outfall as for Hadoop and Spark. */
export function isHidden(name: string): boolean {
  return name.startsWith("_") || name.startsWith(".");
}

/** The data files in and below a directory, relative to it and in order. Links to directories are not followed. */
export async function listDataFiles(directory: string): Promise<string[]> {
  const entries = (await unlessMissing(readdir(directory, { withFileTypes: true }))) ?? [];
  const files: string[] = [];
  for (const entry of entries.filter(({ name }) => !isHidden(name)).sort((a, b) => compare(a.name, b.name))) {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) for (const file of await listDataFiles(path)) files.push(`${entry.name}/${file}`);
    else if (entry.isFile() || (entry.isSymbolicLink() && (await stat(path)).isFile())) files.push(entry.name);
  }
  return files;
}
