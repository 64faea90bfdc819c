import { fileURLToPath, pathToFileURL } from "node:url";
import { type Logger, messageOf, type OptionsError, optionError } from "@outfall/connector-api";
import {
  API_VERSION,
  type Engine,
  type Listener,
  type Plugin,
  type PluginKind,
  type Provided,
} from "@outfall/connector-api/host";
import { closestMatch } from "@outfall/connector-api/options";
import { isRecord } from "@outfall/connector-api/values";
import { type Discovery, discoverPlugins, firstPartyPackage, type InstalledPlugin } from "@outfall/plugin-discovery";
import { sameName } from "../config/job.ts";
import { COMPATIBILITY_PAGE } from "../model/problem.ts";
import { countSink } from "./count-sink.ts";

/** What a job or a flag asks for by name. */
type NamedKind = PluginKind | "engine";

export type PluginOf<Kind extends PluginKind> = Extract<Plugin, { kind: Kind }>;

/** What another process needs to load a plugin. `installed` is absent for a plugin that was passed as an object. */
export interface PluginRef<Kind extends NamedKind = PluginKind> {
  readonly kind: Kind;
  readonly name: string;
  readonly installed?: InstalledPlugin;
  /** True for the sink `Count`, which the runner has in every thread. */
  readonly isBuiltIn?: boolean;
}

const REQUIRED_METHODS = {
  source: ["plan", "createReader"],
  transform: ["plan", "createTransformer"],
  sink: ["createWriter"],
  listener: ["onEvent"],
  engine: ["prepareLaunch"],
} as const;

function unusable(message: string, suggestion: string): OptionsError {
  return optionError([], message, suggestion);
}

function requireApiVersion({ packageName, version, apiVersion }: InstalledPlugin): void {
  if (apiVersion <= API_VERSION) return;
  throw unusable(
    `${packageName} ${version} is written for connector API version ${apiVersion}, but this runner has version ${API_VERSION}.`,
    "Upgrade outfall.",
  );
}

async function importPlugin({ kind, name, packageName, entry, exportName }: InstalledPlugin): Promise<Provided> {
  const broken = (reason: string): OptionsError =>
    unusable(`The package ${packageName} is broken: ${reason}.`, "Reinstall or rebuild it.");
  const module = await import(pathToFileURL(entry).href).catch((error: unknown) => {
    throw broken(`it fails to load (${messageOf(error).split("\n")[0]})`);
  });
  const plugin: unknown = module[exportName];
  const isPlugin =
    isRecord(plugin) &&
    plugin.kind === kind &&
    sameName(String(plugin.name), name) &&
    (kind === "listener" || kind === "engine" || isRecord(plugin.options)) &&
    (kind !== "sink" || isRecord(plugin.contract)) &&
    REQUIRED_METHODS[kind].every((method) => typeof plugin[method] === "function");
  if (!isPlugin) throw broken(`its export "${exportName}" is not a ${kind} named "${name}"`);
  return plugin as unknown as Provided;
}

/** The plugins that a job can use. A package is imported only when a plugin of it is loaded. Throws `OptionsError`. */
export class Registry {
  private discovered: Discovery | undefined;

  /** Looks in and above the given folders, then beside the runner. `provided` plugins come before installed ones. */
  constructor(
    private readonly directories: readonly string[],
    private readonly provided: readonly Provided[] = [],
  ) {}

  get discovery(): Discovery {
    this.discovered ??= discoverPlugins([...this.directories, fileURLToPath(new URL(".", import.meta.url))]);
    return this.discovered;
  }

  find<Kind extends NamedKind>(kind: Kind, name: string): PluginRef<Kind> {
    const provided = this.providedPlugin(kind, name);
    if (provided) return { kind, name: provided.name };

    const claims = this.discovery.plugins.filter((plugin) => plugin.kind === kind && sameName(plugin.name, name));
    const [installed, rival] = claims;
    if (!installed && kind === "sink" && sameName(name, countSink.name)) {
      return { kind, name: countSink.name, isBuiltIn: true };
    }
    if (!installed) throw unusable(`No ${kind} named "${name}" is installed.`, this.adviceForMissing(kind, name));
    if (rival) {
      const packages = claims.map((claim) => `${claim.packageName} (${claim.directory})`).join(" and ");
      throw unusable(`The ${kind} "${name}" is claimed by ${packages}.`, "Uninstall all but one of them.");
    }
    requireApiVersion(installed);
    return { kind, name: installed.name, installed };
  }

  load(ref: PluginRef<"engine">): Promise<Engine>;
  load<Kind extends PluginKind>(ref: PluginRef<Kind>): Promise<PluginOf<Kind>>;
  async load({ kind, name, installed, isBuiltIn }: PluginRef<NamedKind>): Promise<Provided | undefined> {
    if (isBuiltIn) return countSink;
    return installed ? importPlugin({ ...installed, entry: this.entryOf(installed) }) : this.providedPlugin(kind, name);
  }

  /** Loads all provided and installed listeners. A listener that fails to load is skipped with a warning. */
  async loadListeners(logger: Logger): Promise<Listener[]> {
    const listeners = this.provided.filter((plugin) => plugin.kind === "listener");
    for (const installed of this.discovery.plugins) {
      if (installed.kind !== "listener" || this.providedPlugin("listener", installed.name)) continue;
      try {
        requireApiVersion(installed);
        listeners.push((await importPlugin(installed)) as Listener);
      } catch (error) {
        logger.warn(`The listener ${installed.name} is left out. ${messageOf(error)}`);
      }
    }
    return listeners;
  }

  protected entryOf({ entry }: InstalledPlugin): string {
    return entry;
  }

  providedPlugin(kind: Provided["kind"], name: string): Provided | undefined {
    return this.provided.find((plugin) => plugin.kind === kind && sameName(plugin.name, name));
  }

  private adviceForMissing(kind: NamedKind, name: string): string {
    const { plugins, broken } = this.discovery;
    const known = [...this.provided, ...plugins].filter((plugin) => plugin.kind !== "listener");
    const packageName = firstPartyPackage(kind, name);
    const other = known.find((plugin) => sameName(plugin.name, name) && ![kind, plugin.kind].includes("engine"));
    const names = known.filter((plugin) => plugin.kind === kind).map((plugin) => plugin.name);
    const match = closestMatch(name, names);
    const skipped = broken.map(({ directory, reason }) => ` ${directory} was skipped, because ${reason}.`).join("");

    if (packageName) return `Install the package ${packageName}.${skipped}`;
    if (other)
      return `It is a ${other.kind}: move it to that section. Outfall has no such ${kind}. ${COMPATIBILITY_PAGE}${skipped}`;
    if (match) return `Did you mean "${match}"?${skipped}`;
    return `No @outfall package provides it: install one that does. "outfall plugins" lists what is installed. ${COMPATIBILITY_PAGE}${skipped}`;
  }
}
