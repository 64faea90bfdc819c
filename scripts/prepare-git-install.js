// npm runs `prepare` in a clone of its own when it installs a git URL, and then packs `dist`. This puts the runner and
// all first-party plugins there. pnpm runs it too, at each install, and then there is nothing to do.
import { execSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const run = (command, cwd) => execSync(command, { cwd, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });

if (basename(process.env.npm_execpath ?? "").startsWith("npm")) {
  // The settings of the install that led here, such as --global and --prefix, are not meant for the ones below.
  for (const key of ["global", "prefix", "location", "omit", "production"]) delete process.env[`npm_config_${key}`];
  const pnpm = `npx --yes ${readJson("package.json").packageManager}`;
  const plugins = Object.values(readJson("packages/plugin-discovery/src/first-party.json")).flatMap(Object.values);
  const names = new Set(["outfall", "@outfall/connector-api", "@outfall/plugin-discovery", ...plugins]);
  const filters = [...names].map((name) => `--filter=${name}`).join(" ");

  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist");
  run(`${pnpm} install --frozen-lockfile --prod=false --ignore-scripts --config.confirm-modules-purge=false`);
  run(`${pnpm} build ${filters}`);
  const packed = JSON.parse(
    run(`${pnpm} ${filters} --config.ignore-scripts=true pack --json --pack-destination tarballs`),
  );
  const dependencies = Object.fromEntries(packed.map(({ name, filename }) => [name, `file:${filename}`]));
  writeFileSync("dist/package.json", JSON.stringify({ private: true, dependencies }));
  run("npm install --no-package-lock --no-audit --no-fund", "dist");
  rmSync("dist/package.json");
}
