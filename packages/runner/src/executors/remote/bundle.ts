import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import type { InstalledPlugin } from "@outfall/plugin-discovery";
import { Redactor } from "../../model/secrets.ts";
import { Registry } from "../../plan/registry.ts";
import { pluginsOf } from "../../plan/tasks.ts";
import { copyPackages } from "./package-copy.ts";
import { parsePlan, type TaskPlan } from "./protocol.ts";

// A bundle is a folder with a plan, this runner and the packages that the job uses. It needs nothing but Node.

export const BUNDLED_RUNNER = "node_modules/outfall/bin/outfall.js";
const PLAN_FILE = "plan.json";
const RUNNER_DIRECTORY = join(createRequire(import.meta.url).resolve("#worker"), "../..");

export interface Bundle {
  readonly work: TaskPlan;
  readonly registry: Registry;
  readonly redactor: Redactor;
}

/** The folder must not exist yet. Only its owner can read it. */
export async function writeBundle(folder: string, work: TaskPlan): Promise<void> {
  await mkdir(folder, { mode: 0o700 });
  const packages = work.plan.tasks.flatMap(pluginsOf).flatMap(({ installed }) => installed?.directory ?? []);
  await copyPackages([RUNNER_DIRECTORY, ...new Set(packages)], resolve(folder));
  await writeFile(join(folder, PLAN_FILE), JSON.stringify(work), { mode: 0o600 });
}

export async function openBundle(folder: string): Promise<Bundle> {
  const path = resolve(folder, PLAN_FILE);
  const work = parsePlan(await readFile(path, "utf8"), `"${path}"`);
  const redactor = new Redactor();
  redactor.add(work.secrets);
  return { work, redactor, registry: new BundledRegistry(resolve(folder)) };
}

class BundledRegistry extends Registry {
  constructor(private readonly folder: string) {
    super([]);
  }

  protected override entryOf({ packageName, directory, entry }: InstalledPlugin): string {
    return join(this.folder, "node_modules", packageName, relative(directory, entry));
  }
}
