import type { Sink } from "@outfall/connector-api";
import { optionError } from "@outfall/formats";
import { listDataFiles } from "../storage/listing.ts";
import type { Storage, StorageFactory } from "../storage/storage.ts";
import { FileCommitter } from "./committer.ts";
import type { FileSinkOptions } from "./config.ts";
import { layOut } from "./layout.ts";
import { hasCommittedRows, type Manifest, manifestWriter } from "./manifest.ts";
import { fileNamer } from "./names.ts";
import { unusedSinkOptions } from "./option-checks.ts";
import { type FileCommit, FileWriter, type WriterState } from "./writer.ts";

/** The contract and the methods of a sink that writes files to a storage. Spread the result into `defineSink`. */
export function fileSinkMethods<Options extends FileSinkOptions>(
  createStorage: StorageFactory<Options>,
): Omit<Sink<Options, FileCommit, WriterState, Manifest | null>, "kind" | "name" | "description" | "options"> {
  const storageOf = (options: Options): Storage => createStorage(options.path, options);
  return {
    contract: {
      model: "append",
      delivery: "exactly-once",
      primaryKey: "ignored",
      // A file does not store row kinds, so an update or a delete would be read back as an insert.
      rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
      schemaChanges: "apply",
    },
    async plan(options, { table, tables = [table], resuming, warn }) {
      for (const problem of unusedSinkOptions(options, tables)) warn(problem);
      await layOut(options, table);
      await fileNamer(options);
      await checkSaveMode(options, storageOf(options), resuming);
      const { file_format_type: format, enable_header_write: hasHeader } = options;
      // Without a header, a reader of the files could not tell that the columns have changed.
      return (format === "csv" || format === "text") && !hasHeader ? { schemaChanges: "reject" } : {};
    },
    async identify(options, context) {
      const commits = (await hasCommittedRows(options, storageOf(options), context)) ? "present" : "lost";
      return [{ name: options.path, marks: { commits }, change: "has lost files that this run had written" }];
    },
    createWriter: (options, context) => FileWriter.open(options, storageOf(options), context),
    createCommitter: (options, context) => new FileCommitter(options, storageOf(options), context),
    createAggregatedCommitter: (options, context) => manifestWriter(options, storageOf(options), context),
  };
}

async function checkSaveMode(options: FileSinkOptions, storage: Storage, resuming: boolean): Promise<void> {
  const exists = await storage.checkTarget(options.data_save_mode === "DROP_DATA");
  if (!exists || resuming || options.data_save_mode !== "ERROR_WHEN_DATA_EXISTS") return;
  const [existing] = await listDataFiles(storage);
  if (existing === undefined) return;
  const message = `"${options.path}" already has data, such as "${existing}".`;
  throw optionError("data_save_mode", message, "Remove the data, or use APPEND_DATA or DROP_DATA.");
}
