// The formats of files: those that are built in, and those that are installed.

import { optionError } from "@outfall/connector-api";
import { firstPartyPackageForFormat } from "@outfall/plugin-discovery";
import type { Format } from "./core/format.ts";
import type { InputFormat } from "./core/input.ts";
import { type ReadOptions, readShape, type WriteOptions, writeShape } from "./core/options.ts";
import type { OutputColumn, OutputFormat, Tally } from "./core/output.ts";
import { csvFormat, textFormat } from "./csv/format.ts";
import { debeziumFormat } from "./debezium/format.ts";
import { deadLetterFormat, jsonFormat } from "./json/format.ts";
import { parquetFormat } from "./parquet/format.ts";
import { formatOption, installedFormats, loadInstalled, ownOptions } from "./records/installed.ts";

const BUILT_IN = new Map<string, { readonly format: Format; readonly extensions?: readonly string[] }>([
  ["csv", { format: csvFormat, extensions: [".csv", ".tsv"] }],
  ["text", { format: textFormat }],
  ["json", { format: jsonFormat, extensions: [".json", ".jsonl", ".ndjson"] }],
  ["parquet", { format: parquetFormat, extensions: [".parquet"] }],
  ["debezium_json", { format: debeziumFormat }],
  ["dead_letter", { format: deadLetterFormat }],
]);
const OPTION = "file_format_type";
const DESCRIPTION = "The format of the files. excel, avro and any other format need a package of their own.";
const optionFor = (use: "input" | "output"): ReturnType<typeof formatOption> =>
  formatOption(
    [...BUILT_IN].flatMap(([name, { format }]) => (format[use] ? name : [])),
    ["excel", "avro"],
  );

export const fileReadShape = { file_format_type: optionFor("input").describe(DESCRIPTION), ...readShape };
export const fileWriteShape = {
  file_format_type: optionFor("output").default("csv").describe(DESCRIPTION),
  ...writeShape,
};

/** The name must have passed the option's check. Throws `OptionsError`. */
export async function loadFormat(options: Pick<WriteOptions, "file_format_type" | "format_options">): Promise<Format> {
  const { file_format_type: name, format_options: own } = options;
  const builtIn = BUILT_IN.get(name);
  if (builtIn) ownOptions(undefined, own);
  return builtIn?.format ?? loadInstalled(name, own, OPTION);
}

export async function loadInputFormat(options: ReadOptions & { readonly format: Format }): Promise<InputFormat> {
  if (options.format.input) return options.format.input(options);
  throw optionError(OPTION, `The format ${options.file_format_type} cannot be read.`, "Choose another.");
}

/** Throws `OptionsError` if the options do not fit the format or the columns. */
export async function loadOutputFormat(
  options: WriteOptions,
  columns: readonly OutputColumn[],
  tally: Tally = {},
): Promise<OutputFormat> {
  const { file_format_type: name, compress_codec: codec } = options;
  const { output, codecs = [] } = await loadFormat(options);
  if (!output) throw optionError(OPTION, `The format ${name} cannot be written.`, "Choose another.");
  if (codec === "none" || codecs.includes(codec)) return output(options, columns, tally);
  const advice = codecs.length > 0 ? `Use ${codecs.join(" or ")}.` : "Remove this option.";
  throw optionError("compress_codec", `The format ${name} cannot be compressed with ${codec}.`, advice);
}

/** The name of the format that a file ending in lower case stands for, such as ".jsonl". */
export function formatOfEnding(ending: string): string | undefined {
  const [builtIn] = [...BUILT_IN].find(([, { extensions }]) => extensions?.includes(ending)) ?? [];
  if (builtIn || ending === "") return builtIn;
  return installedFormats().find(({ extensions }) => extensions.includes(ending))?.name;
}

/** The package to install for an ending that has no format. */
export function missingPackageFor(ending: string): string | undefined {
  return formatOfEnding(ending) ? undefined : firstPartyPackageForFormat(ending);
}

/** How many bytes `formatOfStart` needs. */
export const SIGNATURE_BYTES = 8;

export function formatOfStart(start: Buffer): string | undefined {
  const text = start.toString("latin1");
  return [...BUILT_IN].find(([, { format }]) => format.signature && text.startsWith(format.signature))?.[0];
}

export async function loadArchiveReader(): Promise<typeof import("./compression/archives.ts").readArchive> {
  return (await import("./compression/archives.ts")).readArchive;
}
