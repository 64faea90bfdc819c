import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { execa } from "execa";
import { afterAll } from "vitest";
import { ROOT, scratchFolder } from "../outfall.fixture.ts";

export const LONG = { timeout: 900_000 };

const NOT_CLONED = ["node_modules", "dist", "tarballs", ".git", ".turbo", ".outfall"];

/** A user's, with nothing that the package manager or the test runner has added. Builds come from turbo's cache. */
const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^(npm_|pnpm_|VITEST|NODE_PATH|NODE_ENV)/.test(key)),
  ),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.startsWith(ROOT))
    .join(":"),
  npm_config_registry: process.env.npm_config_registry,
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  NO_COLOR: "1",
  TURBO_CACHE_DIR: join(ROOT, ".turbo/cache"),
};

/** Runs a line of the shell, and gives its standard output. */
export async function sh(cwd, line, env = {}) {
  return (await execa("bash", ["-ec", line], { cwd, env: { ...USER_ENV, ...env }, extendEnv: false })).stdout;
}

export const PNPM = "npx --yes pnpm@10";

/** A new repository with the checkout's files, changed or not, and nothing installed or built. */
export async function freshClone() {
  const clone = mkdtempSync(join(tmpdir(), "outfall-clone-"));
  afterAll(() => rmSync(clone, { recursive: true }));
  cpSync(ROOT, clone, { recursive: true, filter: (path) => !NOT_CLONED.includes(basename(path)) });
  await sh(clone, "git init -b main && git config user.name test && git config user.email test@example.invalid");
  await sh(clone, "git add -A && git commit -qm start");
  return clone;
}

export function emptyProject() {
  const folder = scratchFolder();
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "project", private: true }));
  return folder;
}

/** As the shell finds them. */
export function tarballsOf(clone, ...names) {
  return names.map((name) => `${clone}/tarballs/outfall-${name === "outfall" ? "" : `${name}-`}[0-9]*.tgz`).join(" ");
}

export const CORE = ["outfall", "connector-api", "plugin-discovery"];
