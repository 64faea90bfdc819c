import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, z } from "@outfall/connector-api";
import { PROVIDED_KINDS, type ProvidedKind } from "@outfall/connector-api/host";
import { isRecord } from "@outfall/connector-api/values";
import { exports as resolveExports } from "resolve.exports";

export interface InstalledPlugin {
  readonly kind: ProvidedKind;
  readonly name: string;
  readonly packageName: string;
  readonly version: string;
  readonly apiVersion: number;
  readonly directory: string;
  /** The module to import, and its export that holds the plugin. */
  readonly entry: string;
  readonly exportName: string;
  /** The URL schemes that select the plugin in a one-line command. "file" stands for any path without a scheme. */
  readonly schemes?: readonly string[];
  /** The file endings that select the plugin, such as ".csv". They take priority over the scheme "file". */
  readonly extensions?: readonly string[];
  /** For a transform: the query languages that it runs. `--sql` selects the transform that has "sql". */
  readonly languages?: readonly string[];
}

export interface InstalledFormat
  extends Pick<InstalledPlugin, "name" | "packageName" | "version" | "apiVersion" | "entry" | "exportName"> {
  /** The file endings of the format, such as ".avro". New files get the first. */
  readonly extensions: readonly string[];
}

export interface BrokenPackage {
  readonly directory: string;
  readonly reason: string;
}

export type ConnectorPackage =
  | {
      readonly packageName: string;
      readonly plugins: readonly InstalledPlugin[];
      readonly formats: readonly InstalledFormat[];
    }
  | { readonly broken: BrokenPackage };

const extensions = z.array(z.string().startsWith(".").toLowerCase());

const manifestSchema = z.object({
  name: z.string(),
  version: z.string().default("0.0.0"),
  main: z.string().default("index.js"),
  outfall: z.object({
    apiVersion: z.int(),
    plugins: z
      .array(
        z.object({
          kind: z.enum(PROVIDED_KINDS),
          name: z.string().min(1),
          export: z.string(),
          schemes: z.array(z.string().toLowerCase()).optional(),
          extensions: extensions.optional(),
          languages: z.array(z.string().toLowerCase()).optional(),
        }),
      )
      .default([]),
    formats: z
      .array(
        z.object({ name: z.string().min(1).toLowerCase(), export: z.string(), extensions: extensions.default([]) }),
      )
      .default([]),
  }),
});

/** Reads a folder's `package.json`. Returns nothing for a package that has no `outfall` field. */
export function readConnectorPackage(directory: string): ConnectorPackage | undefined {
  try {
    const text = new TextDecoder().decode(readFileSync(join(directory, "package.json")));
    if (!text.includes('"outfall"')) return undefined;
    const json: unknown = JSON.parse(text);
    if (!isRecord(json) || json.outfall === undefined) return undefined;

    // Compiling a parser takes longer than checking a few manifests without one.
    const manifest = manifestSchema.safeParse(json, { jitless: true });
    if (!manifest.success) {
      const issues = manifest.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
      return { broken: { directory, reason: `its package.json is not valid (${issues.join("; ")})` } };
    }
    const { name: packageName, version, main, outfall } = manifest.data;
    const entry = join(directory, resolveExports(json as { name: string }, ".")?.[0] ?? main);
    const shared = { packageName, version, apiVersion: outfall.apiVersion, directory, entry };
    const plugins = outfall.plugins.map(({ export: exportName, ...plugin }) => ({ ...plugin, exportName, ...shared }));
    const formats = outfall.formats.map(({ export: exportName, ...format }) => ({ ...format, exportName, ...shared }));
    return { packageName, plugins, formats };
  } catch (error) {
    if (isMissingFile(error)) return undefined;
    return { broken: { directory, reason: `its package.json cannot be used (${messageOf(error)})` } };
  }
}

export function isMissingFile(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR";
}
