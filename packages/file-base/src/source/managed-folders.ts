// In some folders, the data files are not the table: they include replaced rows, or are only a part of the rows.

import { posix } from "node:path";
import type { Logger } from "@outfall/connector-api";
import { messageOf, optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { declaredColumns } from "@outfall/formats";
import { MANIFEST_PREFIX, openMarks } from "../storage/marks.ts";
import type { Entry } from "../storage/storage.ts";
import { type TableConfig, usesOption } from "./config.ts";

/** The entries by which the folder of each table format is known. */
const TABLE_FORMATS: Readonly<Record<string, readonly string[]>> = {
  "a Delta Lake table": ["_delta_log"],
  "a Hudi table": [".hoodie"],
  "a Paimon table": ["snapshot", "manifest", "schema"],
};
const ICEBERG_METADATA = /^(v\d+|\d+-[0-9a-f-]{36})(\.gz)?\.metadata\.json(\.gz)?$/;
/** The part of a path below a table's folder: Iceberg's data folder, and partitions. */
const INSIDE_TABLE = /(\/data)?(\/[^/=]+=[^/]*)*\/*$/;

/** Throws `OptionsError` for a directory whose files must not be read as they are. `path` names the directory. */
export function refuseManaged(config: TableConfig, path: string, entries: readonly Entry[]): void {
  if (config.read_all_files) return;
  const names = entries.map(({ name }) => name);
  const anyway = `To read the files anyway, ${howToSet("source", "read_all_files", true)}.`;
  const format = names.some((name) => ICEBERG_METADATA.test(name))
    ? "the metadata of an Iceberg table"
    : Object.entries(TABLE_FORMATS).find(([, marks]) => marks.every((mark) => names.includes(mark)))?.[0];
  if (format) {
    const message = `"${path}" holds ${format}. The table's files may include rows that were replaced or deleted.`;
    throw optionError("path", message, `Export the table with its own engine first. ${anyway}`);
  }
  // Spark and Hadoop write below "_temporary" until their job has ended.
  const mark = openMarks(names)[0] ?? names.find((name) => name === "_temporary");
  if (mark === undefined || config.watch) return;
  const message = `"${path}" holds an unfinished export, as "${mark}" shows, so rows may be missing.`;
  throw optionError("path", message, `Let that job finish, or resume it. ${anyway}`);
}

/** Like `refuseManaged`, for the folder that a list of files, a partition or a data folder belongs to. */
export async function refuseInsideManaged(config: TableConfig, logger: Logger): Promise<void> {
  if (config.read_all_files || (await config.storage.rootKind()) !== "directory") return;
  const root = posix.resolve("/", config.storage.urlOf ? config.root : config.storage.location);
  const folder = root.replace(INSIDE_TABLE, "") || "/";
  if (folder === root && !config.files && !config.glob) return;
  const storage = config.storageAt(folder);
  const list = (directory: string): Promise<Entry[]> =>
    storage.list(directory).catch((error: unknown) => {
      // A user may have the right to read only the folder that the job names.
      logger.debug(`The folder above the files cannot be listed. ${messageOf(error)}`);
      return [];
    });
  const entries = await list("");
  refuseManaged(config, storage.pathOf(""), entries);
  if (root.startsWith(`${folder}/data`) && entries.some(({ name }) => name === "metadata"))
    refuseManaged(config, storage.pathOf("metadata"), await list("metadata"));
}

/** The first row of an export without a header could pass for a header, and would then be lost. */
export async function refuseHeaderless(config: TableConfig): Promise<void> {
  const { storage, csv_use_header_line: hasHeader } = config;
  if (!usesOption(config, "quote_char") || hasHeader !== undefined || declaredColumns(config)) return;
  if ((await storage.rootKind()) !== "directory") return;
  const manifest = (await storage.list("")).findLast(({ name }) => name.startsWith(MANIFEST_PREFIX));
  if (!manifest || !/"header":\s*false/.test(await storage.readText(manifest.name))) return;
  const message = `The files in "${config.path}" have no header, as "${manifest.name}" shows.`;
  throw optionError("column_names", message, `To name the columns, ${howToSet("source", "column_names", "a,b,c")}.`);
}
