import {
  API_VERSION,
  type OptionSummary,
  type Plugin,
  summarizeContract,
  summarizeOptions,
} from "@outfall/connector-api/host";
import type { Discovery, InstalledPlugin } from "@outfall/plugin-discovery";
import { sameName } from "../config/job.ts";
import { COMMON_OPTIONS } from "../config/stage.ts";

export function listPlugins({ plugins, formats, broken }: Discovery): string[] {
  const rows = plugins.map((plugin) => {
    const reason = whyUnusable(plugin, plugins);
    return [plugin.kind, plugin.name, plugin.packageName, plugin.version, reason ? `unusable: ${reason}` : ""];
  });
  for (const { name, packageName, version } of formats) rows.push(["format", name, packageName, version, ""]);
  return [
    ...(rows.length > 0 ? align([["KIND", "NAME", "PACKAGE", "VERSION"], ...rows]) : ["No connector is installed."]),
    ...broken.map(({ directory, reason }) => `${directory} is skipped, because ${reason}.`),
  ];
}

export function listPluginsAsJson({ plugins, broken }: Discovery): object {
  const entries = plugins.map((plugin) => {
    const { kind, name, packageName, version } = plugin;
    return { kind, name, packageName, version, unusable: whyUnusable(plugin, plugins) };
  });
  return { plugins: entries, broken };
}

function whyUnusable(plugin: InstalledPlugin, all: readonly InstalledPlugin[]): string | undefined {
  if (plugin.apiVersion > API_VERSION) return `written for connector API version ${plugin.apiVersion}`;
  const claims = all.filter(({ kind, name }) => kind === plugin.kind && sameName(name, plugin.name));
  return claims.length > 1 ? "another package claims this name" : undefined;
}

export function headingOf({ name, kind, packageName, version }: InstalledPlugin): string {
  return `${name} ${kind} (${packageName} ${version})`;
}

export function describePlugin(plugin: Plugin): string[] {
  const { options, rules } = summarizeOptions(plugin.options);
  const rows = [...options, ...summarizeOptions(COMMON_OPTIONS[plugin.kind]).options].map(optionRow);
  const lines = [plugin.description, "", ...align([["OPTION", "TYPE", "DEFAULT", "DESCRIPTION"], ...rows]), ...rules];
  if (plugin.kind !== "sink") return lines;
  return [...lines, "", "Write contract", ...align(summarizeContract(plugin.contract)).map((line) => `  ${line}`)];
}

function optionRow({ name, type, isRequired, default: fallback = "-", choices, description }: OptionSummary): string[] {
  const meaning = choices.length > 0 ? `${description} One of: ${choices.join(", ")}.` : description;
  return [name, type, isRequired ? "(required)" : fallback, meaning];
}

export function align(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(width(column))));
  return padded.map((row) => row.join("  ").trimEnd());
}
