import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import { PLUGIN_KINDS, type Plugin } from "@outfall/connector-api/host";
import { isRecord } from "@outfall/connector-api/values";
import { discoverPlugins, type InstalledPlugin } from "@outfall/plugin-discovery";

/** A built package: the plugins that its `package.json` declares, and those that its code exports. */
export interface Connector {
  readonly name: string;
  readonly directory: string;
  readonly entry: string;
  readonly declared: readonly InstalledPlugin[];
  /** By the name of their export. */
  readonly exported: ReadonlyMap<string, Plugin>;
}

/** Returns nothing for a folder that declares no source, transform or sink. */
export async function openConnector(folder: string): Promise<Connector | undefined> {
  const directory = resolve(folder);
  const { plugins, broken } = discoverPlugins([directory]);
  const fault = broken.find((found) => found.directory === directory);
  if (fault) throw new Error(`The runner would skip it, because ${fault.reason}.`);
  const declared = plugins.filter((plugin) => plugin.directory === directory && isPluginKind(plugin.kind));
  if (!declared[0]) return undefined;

  const { packageName: name, entry } = declared[0];
  const module: object = await import(pathToFileURL(entry).href).catch((error: unknown) => {
    throw new Error(`It fails to load: ${messageOf(error)}. Build it first.`);
  });
  const exported = Object.entries(module).filter(([, value]) => isRecord(value) && isPluginKind(value.kind));
  return { name, directory, entry, declared, exported: new Map(exported) };
}

/** Loads a plugin such as "LocalFile source" from this package, or from one that is installed beside it. */
export async function loadPlugin({ directory }: Connector, title: string): Promise<Plugin> {
  const found = discoverPlugins([directory]).plugins.find(({ name, kind }) => `${name} ${kind}` === title);
  const plugin = found && (await openConnector(found.directory))?.exported.get(found.exportName);
  if (!plugin) throw new Error(`A marker in README.md names the ${title}, which is not installed.`);
  return plugin;
}

export async function readText({ directory }: Connector, file: string): Promise<string | undefined> {
  const bytes = await unlessMissing(readFile(join(directory, file)));
  return bytes && new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

function isPluginKind(kind: unknown): boolean {
  return PLUGIN_KINDS.some((known) => known === kind);
}
