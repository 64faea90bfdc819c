import { escapeControls, isOptionsError } from "@outfall/connector-api";
import { PLUGIN_KINDS, type PluginKind, PROVIDED_KINDS } from "@outfall/connector-api/host";
import { suggestChoice } from "@outfall/connector-api/options";
import { firstPartyPackage, type InstalledPlugin } from "@outfall/plugin-discovery";
import { sameName } from "../config/job.ts";
import { Registry } from "../plan/registry.ts";
import { type OutputFlags, printFailure, UsageError } from "./outcome.ts";
import { jsonSchemaOf } from "./plugin-schema.ts";
import { describePlugin, headingOf, listPlugins, listPluginsAsJson } from "./plugin-text.ts";

interface PluginsFlags extends OutputFlags {
  readonly kind?: PluginKind;
}

export async function plugins(name: string | undefined, flags: PluginsFlags): Promise<void> {
  const registry = new Registry([process.cwd()]);
  try {
    const lines = name === undefined ? list(registry, flags) : await describe(registry, name, flags);
    process.stdout.write(`${lines.map(escapeControls).join("\n")}\n`);
  } catch (error) {
    const problem = isOptionsError(error) ? error.optionProblems[0] : undefined;
    process.exitCode = printFailure(
      problem ? new UsageError(`${problem.message} ${problem.suggestion}`) : error,
      flags,
    );
  }
}

function list({ discovery }: Registry, { json, kind }: PluginsFlags): string[] {
  const kinds = kind ? [kind] : PROVIDED_KINDS;
  const shown = {
    ...discovery,
    formats: kind ? [] : discovery.formats,
    plugins: kinds.flatMap((own) => discovery.plugins.filter((p) => p.kind === own)),
  };
  return json ? jsonLines(listPluginsAsJson(shown)) : listPlugins(shown);
}

async function describe(registry: Registry, name: string, { json, kind }: PluginsFlags): Promise<string[]> {
  const named = registry.discovery.plugins.filter((plugin) => sameName(plugin.name, name));
  const kinds = kind ? [kind] : PLUGIN_KINDS.filter((own) => named.some((plugin) => plugin.kind === own));
  if (kinds.length === 0) {
    if (!named[0]) throw notInstalled(registry, name);
    if (json) throw new UsageError(`The ${named[0].kind} ${named[0].name} has no options. Leave out --json.`);
    const use =
      named[0].kind === "engine"
        ? `runs a job with --engine ${name.toLowerCase()}`
        : "receives the events of every job";
    return [headingOf(named[0]), `It ${use}, and has no options.`];
  }
  const refs = kinds.map((own) => registry.find(own, name));
  const loaded = await Promise.all(refs.map((ref) => registry.load(ref)));
  if (json) return jsonLines(jsonSchemaOf(loaded));
  return loaded
    .flatMap((plugin, index) => ["", headingOf(refs[index]?.installed as InstalledPlugin), ...describePlugin(plugin)])
    .slice(1);
}

function notInstalled({ discovery }: Registry, name: string): UsageError {
  const packageName = PLUGIN_KINDS.map((kind) => firstPartyPackage(kind, name)).find(Boolean);
  const names = [...new Set(discovery.plugins.map((plugin) => plugin.name))];
  const advice = packageName ? `Install the package ${packageName}.` : suggestChoice(name, names);
  return new UsageError(`No plugin named "${name}" is installed. ${advice}`);
}

function jsonLines(value: object): string[] {
  return JSON.stringify(value, null, 2).split("\n");
}
