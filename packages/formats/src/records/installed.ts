// Finds and loads the formats that have packages of their own.

import { fileURLToPath, pathToFileURL } from "node:url";
import { messageOf, OptionsError, optionError, type RecordFormat, z } from "@outfall/connector-api";
import { API_VERSION } from "@outfall/connector-api/host";
import { addProblem, nestProblem, parseOptions, suggestChoice } from "@outfall/connector-api/options";
import { discoverPlugins, firstPartyPackageForFormat, type InstalledFormat } from "@outfall/plugin-discovery";
import type { Format } from "../core/format.ts";
import { recordInput } from "./reader.ts";
import { recordOutput } from "./writer.ts";

let installed: readonly InstalledFormat[] | undefined;

/** Looks in and above the working directory, and then beside the connector. */
export function installedFormats(): readonly InstalledFormat[] {
  installed ??= discoverPlugins([".", fileURLToPath(new URL(".", import.meta.url))]).formats;
  return installed;
}

/** An option that names a built-in or an installed format. The manual lists `shown` too. */
export function formatOption(builtIn: readonly string[], shown: readonly string[] = []): z.ZodString {
  return z
    .string()
    .toLowerCase()
    .superRefine((name, context) => {
      if (builtIn.includes(name)) return;
      const others = installedFormats().map((format) => format.name);
      if (others.includes(name)) return;
      const known = shown.includes(name) && firstPartyPackageForFormat(name);
      const suggestion = known ? `Install the package ${known}.` : suggestChoice(name, [...builtIn, ...others]);
      addProblem(context, { path: [], message: `No format named "${name}" is installed for this plugin.`, suggestion });
    })
    .meta({ enum: [...builtIn, ...shown] });
}

/** `option` is the one that names the format. Throws `OptionsError`. */
export async function loadInstalled(name: string, written: object | undefined, option: string): Promise<Format> {
  const [found, rival] = installedFormats().filter((format) => format.name === name) as [
    InstalledFormat,
    InstalledFormat?,
  ];
  const { packageName, apiVersion, entry, exportName, extensions } = found;
  if (rival)
    throw optionError(
      option,
      `${packageName} and ${rival.packageName} both have the format ${name}.`,
      "Uninstall one of them.",
    );
  if (apiVersion > API_VERSION)
    throw optionError(
      option,
      `${packageName} is written for connector API version ${apiVersion}.`,
      "Upgrade Outfall's packages.",
    );
  const broken = (reason: string): OptionsError =>
    optionError(option, `The package ${packageName} is broken: ${reason}.`, "Reinstall or rebuild it.");
  const module = await import(pathToFileURL(entry).href).catch((error: unknown) => {
    throw broken(`it fails to load (${messageOf(error).split("\n")[0]})`);
  });
  const exported: Format | RecordFormat = module[exportName] ?? {};
  if (!("traits" in exported || exported.read || exported.createEncoder))
    throw broken(`its export "${exportName}" is not a format`);
  const options = ownOptions("traits" in exported ? undefined : exported.options, written);
  return "traits" in exported ? exported : wrap(exported, options, extensions[0]?.slice(1) ?? name);
}

/** An unknown option is refused, because nothing here can warn of it. */
export function ownOptions(schema: z.ZodType | undefined, written: object = {}): unknown {
  if (!schema && Object.keys(written).length === 0) return undefined;
  if (!schema)
    throw optionError("format_options", "This format has no options of its own.", 'Remove "format_options".');
  const { options, errors, warnings } = parseOptions(schema, written);
  const problems = [...errors, ...warnings].map((problem) => nestProblem(["format_options"], problem));
  if (problems.length > 0) throw new OptionsError(...problems);
  return options;
}

function wrap(format: RecordFormat, options: unknown, extension: string): Format {
  const { hasSchema, isContainer, read, createEncoder } = format;
  const records = { format, options };
  return {
    traits: hasSchema ? { hasSchema } : { isJson: true, isUntyped: true },
    readOptions: () => (hasSchema ? ["compress_codec"] : ["compress_codec", "null_format"]),
    codecs: isContainer ? ["gzip", "zstd", "snappy"] : ["gzip", "zstd"],
    input: read && (() => recordInput(records)),
    output: createEncoder && ((written, columns) => recordOutput(records, extension, written, columns)),
    records: isContainer ? undefined : records,
  };
}
