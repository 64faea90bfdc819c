import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Request } from "./request.ts";
import { asJson, type Home } from "./scaffold.ts";

const CATALOG = "packages/plugin-discovery/src/first-party.json";

/** The root of Outfall's repository, if this folder is in it. */
export function findWorkspace(folder: string): string | undefined {
  if (existsSync(join(folder, CATALOG))) return folder;
  return dirname(folder) === folder ? undefined : findWorkspace(dirname(folder));
}

export function inWorkspace({ kind, slug, pluginName }: Request, root: string): Home {
  const packageName = `@outfall/connector-${slug}`;
  const catalog = JSON.parse(readFileSync(join(root, CATALOG), "utf8"));
  const rival = Object.keys(catalog[kind]).find((name) => name.toLowerCase() === pluginName.toLowerCase());
  if (rival) throw new Error(`${catalog[kind][rival]} already has the ${kind} ${rival}. Choose another name.`);
  return {
    folder: join(root, "packages", `connector-${slug}`),
    packageName,
    hasChinesePage: true,
    manifest: {
      license: "Apache-2.0",
      scripts: {
        build: "tsup --no-dts",
        types: "tsup --dts-only",
        prepack: "tsup",
        typecheck: "tsc",
        test: "turbo run build --output-logs=errors-only && vitest run",
      },
      peerDependencies: { "@outfall/connector-api": "workspace:^" },
      devDependencies: { "@outfall/connector-api": "workspace:^", "@outfall/connector-testkit": "workspace:^" },
    },
    files: {
      "tsconfig.json": asJson({ extends: "../../tsconfig.base.json" }),
      "vitest.config.ts":
        'import { project } from "../../vitest.shared.ts";\n\nexport default project("src/**/*.test.ts");\n',
    },
    // pnpm links a new package into the root's node_modules only once it is in the lockfile.
    nextSteps: ["pnpm install --lockfile-only", "pnpm install", "pnpm format", `pnpm --filter ${packageName} test`],
    register() {
      catalog[kind][pluginName] = packageName;
      writeFileSync(join(root, CATALOG), asJson(catalog));
    },
  };
}
