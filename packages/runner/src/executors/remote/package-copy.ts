import { existsSync } from "node:fs";
import { cp, readFile, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Files that are not needed at run time. */
const UNUSED = /^(node_modules|\.git|\.turbo)$|\.(map|d\.[cm]?ts)$/;

interface Manifest {
  readonly name: string;
  readonly dependencies?: object;
  readonly optionalDependencies?: object;
  readonly peerDependencies?: object;
}

/** Copies installed packages and all that they depend on into `root/node_modules`, with no link to where they are. */
export async function copyPackages(directories: readonly string[], root: string): Promise<void> {
  /** Maps each copy to its original. The loop adds to it, so direct dependencies are placed before indirect ones. */
  const originals = new Map<string, string>();
  for (const directory of directories) {
    originals.set(join(root, "node_modules", (await readManifest(directory)).name), await realpath(directory));
  }
  for (const [copy, original] of originals) {
    const filter = (path: string): boolean => path === original || !UNUSED.test(basename(path));
    await cp(original, copy, { recursive: true, dereference: true, filter });

    const { dependencies, optionalDependencies, peerDependencies } = await readManifest(original);
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies })) {
      const installed = lookUp(name, original, existsSync);
      // The dependency is optional, or bundled into the package.
      if (!installed) continue;
      const needed = await realpath(installed);
      const seen = lookUp(name, copy, (path) => originals.has(path));
      if (!seen || originals.get(seen) !== needed)
        originals.set(join(seen ? copy : root, "node_modules", name), needed);
    }
  }
}

/** Where an import in this folder would find the package. */
function lookUp(name: string, folder: string, exists: (path: string) => boolean): string | undefined {
  const path = join(folder, "node_modules", name);
  if (exists(path)) return path;
  return dirname(folder) === folder ? undefined : lookUp(name, dirname(folder), exists);
}

async function readManifest(directory: string): Promise<Manifest> {
  return JSON.parse(new TextDecoder().decode(await readFile(join(directory, "package.json"))));
}
