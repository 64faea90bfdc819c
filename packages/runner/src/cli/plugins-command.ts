import {
  API_VERSION,
  describeOptions,
  escapeControls,
  isOptionsError,
  type OptionSchema,
  PLUGIN_KINDS,
  type Plugin,
  PROVIDED_KINDS,
  suggestChoice,
  type WriteContract,
} from "@outfall/connector-api";
import { firstPartyPackage, type InstalledPlugin } from "@outfall/plugin-discovery";
import { Registry, sameName } from "../plan/registry.ts";
import { COMMON_OPTIONS } from "../plan/stage.ts";
import { type OutputFlags, printFailure, UsageError } from "./outcome.ts";

export async function plugins(name: string | undefined, flags: OutputFlags): Promise<void> {
  const registry = new Registry([process.cwd()]);
  try {
    const lines = name === undefined ? listInstalled(registry) : await describeNamed(registry, name);
    process.stdout.write(`${lines.map(escapeControls).join("\n")}\n`);
  } catch (error) {
    const problem = isOptionsError(error) ? error.optionProblems[0] : undefined;
    process.exitCode = printFailure(
      problem ? new UsageError(`${problem.message} ${problem.suggestion}`) : error,
      flags,
    );
  }
}

function listInstalled({ discovery: { plugins: installed, broken } }: Registry): string[] {
  const remark = (plugin: InstalledPlugin): string => {
    if (plugin.apiVersion !== API_VERSION) return `unusable: written for connector API version ${plugin.apiVersion}`;
    const isClaimedTwice = installed.some(
      (o) => o !== plugin && o.kind === plugin.kind && sameName(o.name, plugin.name),
    );
    return isClaimedTwice ? "unusable: another package claims this name" : "";
  };
  const rows = PROVIDED_KINDS.flatMap((kind) => installed.filter((plugin) => plugin.kind === kind)).map((plugin) => [
    plugin.kind,
    plugin.name,
    plugin.packageName,
    plugin.version,
    remark(plugin),
  ]);
  return [
    ...(rows.length > 0 ? align([["KIND", "NAME", "PACKAGE", "VERSION"], ...rows]) : ["No connector is installed."]),
    ...broken.map(({ directory, reason }) => `${directory} is skipped, because ${reason}.`),
  ];
}

async function describeNamed(registry: Registry, name: string): Promise<string[]> {
  const installed = registry.discovery.plugins;
  const kinds = PLUGIN_KINDS.filter((kind) => installed.some((p) => p.kind === kind && sameName(p.name, name)));
  const other = installed.find((plugin) => sameName(plugin.name, name));
  if (kinds.length === 0 && other) {
    return [
      `${other.name} ${other.kind} (${other.packageName} ${other.version})`,
      other.kind === "engine"
        ? `It runs a job with --engine ${other.name.toLowerCase()}.`
        : "It hears of every job, and has no options.",
    ];
  }
  if (kinds.length === 0) {
    const packageName = PLUGIN_KINDS.map((kind) => firstPartyPackage(kind, name)).find(Boolean);
    const names = [...new Set(installed.map((plugin) => plugin.name))];
    const advice = packageName ? `Install the package ${packageName}.` : suggestChoice(name, names);
    throw new UsageError(`No plugin named "${name}" is installed. ${advice}`);
  }
  const lines: string[] = [];
  for (const kind of kinds) {
    const ref = registry.find(kind, name);
    if (lines.length > 0) lines.push("");
    lines.push(`${ref.name} ${kind} (${ref.installed?.packageName} ${ref.installed?.version})`);
    lines.push(...describePlugin(await registry.load(ref)));
  }
  return lines;
}

function describePlugin(plugin: Plugin): string[] {
  const own = describeOptions(plugin.options);
  const rules = [
    ...(own.bundled ?? []).map((group) => `Set together: ${group.join(", ")}`),
    ...(own.exclusive ?? []).map((group) => `Set exactly one of: ${group.join(", ")}`),
  ];
  const options = [own, describeOptions(COMMON_OPTIONS[plugin.kind])].flatMap(optionRows);
  const lines = [
    plugin.description,
    "",
    ...align([["OPTION", "TYPE", "DEFAULT", "DESCRIPTION"], ...options]),
    ...rules,
  ];
  return plugin.kind === "sink" ? [...lines, "", "Write contract", ...align(contractRows(plugin.contract))] : lines;
}

function optionRows({ properties = {}, required = [] }: OptionSchema): string[][] {
  return Object.entries(properties).map(([key, option]) => [
    key,
    typeName(option),
    required.includes(key) ? "(required)" : option.default === undefined ? "-" : String(option.default),
    [option.description, option.enum && `One of: ${option.enum.join(", ")}.`].filter(Boolean).join(" "),
  ]);
}

function typeName(option: OptionSchema): string {
  if (option.secret) return "secret";
  if (option.items) return `list of ${typeName(option.items)}`;
  return option.title ?? (option.type === "object" ? "block" : (option.type ?? "any"));
}

function contractRows({
  model,
  delivery,
  primaryKey,
  rowKinds,
  schemaChanges,
  keepsWriteTimes,
}: WriteContract): string[][] {
  const rows = {
    model,
    delivery,
    "primary key": primaryKey,
    ...rowKinds,
    "schema changes": schemaChanges,
    "write times": keepsWriteTimes ? "keep" : "drop",
  };
  return Object.entries(rows).map(([aspect, promise]) => [`  ${aspect}`, promise]);
}

function align(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(width(column)))
      .join("  ")
      .trimEnd(),
  );
}
