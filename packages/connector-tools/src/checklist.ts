import { relative, sep } from "node:path";
import { API_VERSION } from "@outfall/connector-api/host";
import { execa } from "execa";
import semver from "semver";
import { type Connector, readText } from "./connector.ts";
import { faultsOfExamples } from "./examples.ts";
import { readPages, refreshedPages } from "./pages.ts";

const API = "@outfall/connector-api";

export interface CheckFlags {
  readonly requireChinese?: boolean;
}

/** Each check returns the problems that it finds. An error that it throws counts as a problem too. */
export const CHECKLIST: Readonly<Record<string, (connector: Connector, flags: CheckFlags) => Promise<string[]>>> = {
  async "each factory is registered"({ declared, exported }) {
    const registered = declared.map(({ exportName }) => exportName);
    return [
      ...[...exported.keys()]
        .filter((name) => !registered.includes(name))
        .map((name) => `Add the export "${name}" to outfall.plugins in package.json.`),
      ...registered
        .filter((name) => !exported.has(name))
        .map((name) => `package.json names "${name}", but no plugin is exported under that name.`),
    ];
  },

  async "its identifier matches the metadata"({ declared, exported }) {
    return declared.flatMap(({ kind, name, exportName }) => {
      const plugin = exported.get(exportName);
      if (!plugin || (plugin.kind === kind && plugin.name === name)) return [];
      return `"${exportName}" is the ${plugin.kind} "${plugin.name}", and package.json says the ${kind} "${name}".`;
    });
  },

  async "the tarball contains it"({ directory, entry }) {
    const { stdout } = await execa("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], { cwd: directory });
    const [{ files }] = JSON.parse(stdout) as [{ files: { path: string }[] }];
    const wanted = relative(directory, entry).replaceAll(sep, "/");
    return files.some(({ path }) => path === wanted) ? [] : [`Add ${wanted} to "files" in package.json.`];
  },

  async "it is written for this connector API, as a peer"(connector) {
    const { peerDependencies } = JSON.parse((await readText(connector, "package.json")) as string);
    const range: string = peerDependencies?.[API] ?? "none";
    const faults: string[] = [];
    if (!range.startsWith("workspace:") && !semver.validRange(range)) {
      faults.push(`Give ${API} a range of versions in "peerDependencies".`);
    }
    if (connector.declared[0]?.apiVersion !== API_VERSION) faults.push(`outfall.apiVersion must be ${API_VERSION}.`);
    return faults;
  },

  async "it has a README"(connector, { requireChinese }) {
    const [, chinese] = await readPages(connector, requireChinese);
    if (!chinese || /\p{Script=Han}/u.test(chinese.text)) return [];
    return [`${chinese.file} has no Chinese text. Translate it.`];
  },

  "each example passes outfall check --offline": faultsOfExamples,

  async "the generated tables are up to date"(connector) {
    return (await refreshedPages(connector)).map(({ file }) => `${file} is stale. Run "outfall-connector docs".`);
  },
};
