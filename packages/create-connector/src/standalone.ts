import { existsSync, readFileSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { Request } from "./request.ts";
import { asJson, type Home } from "./scaffold.ts";

const API = "@outfall/connector-api";

/** The README's example uses the Console and FakeSource connectors. */
const OUTFALL_PACKAGES = [
  API,
  "@outfall/connector-console",
  "@outfall/connector-fake",
  "@outfall/connector-testkit",
  "@outfall/connector-tools",
  "@outfall/plugin-discovery",
  "outfall",
];
const TOOLS = ["@types/node", "tsup", "typescript", "vite", "vitest"];

const TSCONFIG = {
  compilerOptions: {
    target: "ES2023",
    module: "NodeNext",
    types: ["node"],
    strict: true,
    noUncheckedIndexedAccess: true,
    verbatimModuleSyntax: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
  include: ["src"],
  exclude: ["src/**/*.test.ts"],
};

export function standalone({ slug }: Request, givenFolder?: string, tarballs?: string): Home {
  const packageName = `outfall-connector-${slug}`;
  const folder = resolve(givenFolder ?? packageName);
  const devDependencies = Object.fromEntries([
    ...OUTFALL_PACKAGES.map((name) => [
      name,
      tarballs === undefined ? rangeOf(name) : tarballOf(name, tarballs, folder),
    ]),
    ...TOOLS.map((name) => [name, rangeOf(name)]),
  ]);
  return {
    folder,
    packageName,
    hasChinesePage: false,
    manifest: {
      scripts: {
        build: "tsup src/index.ts --format esm --target node20 --dts --sourcemap --clean",
        prepack: "npm run build",
        test: "vitest run",
        docs: "npm run build && outfall-connector docs",
        check: "npm run build && outfall-connector check",
      },
      peerDependencies: { [API]: rangeOf(API) },
      devDependencies,
    },
    files: { "tsconfig.json": asJson(TSCONFIG), ".gitignore": "node_modules/\ndist/\n.outfall/\n" },
    nextSteps: [`cd ${JSON.stringify(relative(".", folder) || ".")}`, "npm install", "npm test", "npm run check"],
  };
}

/** The version range that the templates are tested with. Packing replaces `workspace:` with a range. */
function rangeOf(name: string): string {
  const read = (path: string) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
  const range: string = read("../package.json").devDependencies[name];
  return range.startsWith("workspace:") ? `^${read(`../node_modules/${name}/package.json`).version}` : range;
}

/** The path is relative to the new package, so that its `package.json` also works on another machine. */
function tarballOf(name: string, tarballs: string, packageFolder: string): string {
  const path = resolve(tarballs, `${name.replace("@", "").replace("/", "-")}-${rangeOf(name).slice(1)}.tgz`);
  if (!existsSync(path)) throw new Error(`${path} is missing. Run "pnpm tarballs" in Outfall's repository.`);
  return `file:${relative(packageFolder, path).replaceAll(sep, "/")}`;
}
