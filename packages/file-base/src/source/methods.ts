import type { Identity, Source, SourceIdentityContext } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import type { SourceStorage, StorageFactory } from "../storage/storage.ts";
import { type FileSourceOptions, type TableConfig, tablesOf } from "./config.ts";
import { existingFiles } from "./files.ts";
import { planTables } from "./plan.ts";
import { countFinished, fileReader, type SplitPosition } from "./reader.ts";
import type { FileSplit } from "./splits.ts";

/** The methods of a source that reads files from a storage. Spread the result into `defineSource`. */
export function fileSourceMethods<Options extends FileSourceOptions>(
  createStorage: StorageFactory<Options, SourceStorage>,
): Pick<Source<Options, FileSplit, SplitPosition>, "plan" | "identify" | "identifiesContent" | "createReader"> {
  return {
    plan: async (options, context) => planTables(options, await tablesOf(options, createStorage), context),
    identify: async (options, context) => identifyInputs(await tablesOf(options, createStorage), context),
    identifiesContent: async (options) => (await tablesOf(options, createStorage)).every(({ watch }) => !watch),
    createReader: async (options, context) => fileReader(await tablesOf(options, createStorage), context),
  };
}

/** Leaves out watched files, because they come and go. The reader checks a watched file against its checksum. */
async function identifyInputs(
  configs: readonly TableConfig[],
  { openSplits }: SourceIdentityContext<FileSplit, SplitPosition>,
): Promise<Identity[]> {
  // The reader of a file's last part verifies a checksum of all the text before its position.
  const open = new Set(
    openSplits.flatMap(({ data: { tableIndex, files = [], to }, position }) => {
      return to ? [] : files.slice(countFinished(position)).map((name) => `${tableIndex}/${name}`);
    }),
  );
  const identities: Identity[] = [];
  for (const [tableIndex, config] of configs.entries()) {
    for (const name of config.watch ? [] : await existingFiles(config)) {
      const file = await unlessMissing(config.storage.stat(name));
      if (!file) continue;
      const isCheckedByReader = open.has(`${tableIndex}/${name}`);
      const change = file.bytes === Infinity ? "is a new stream" : "has changed";
      identities.push({ name: config.storage.pathOf(name), marks: { stamp: file.stamp }, change, isCheckedByReader });
    }
  }
  return identities;
}
