import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { exportName, type Request } from "./request.ts";

const TEMPLATES = fileURLToPath(new URL("../templates", import.meta.url));
const CHINESE_PAGE = "README.zh-CN.md";

/** The template folders for each commit model. A file in a later folder replaces one with the same name. */
const SINK_LAYERS = {
  writer: ["sink", "writer"],
  committer: ["sink", "committer"],
  aggregated: ["sink", "committer", "aggregated"],
} as const;

/** The differences between a package in Outfall's repository and a standalone package. */
export interface Home {
  readonly folder: string;
  readonly packageName: string;
  readonly hasChinesePage: boolean;
  /** Further fields of `package.json`. */
  readonly manifest: object;
  readonly files: Readonly<Record<string, string>>;
  readonly nextSteps: readonly string[];
  register?(): void;
}

export function scaffold(request: Request, home: Home): void {
  if (existsSync(home.folder) && readdirSync(home.folder).length > 0) {
    throw new Error(`${home.folder} is not empty. Choose another name or folder.`);
  }
  const files = { ...templateFiles(request, home), ...home.files, "package.json": asJson(manifestOf(request, home)) };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home.folder, file)), { recursive: true });
    writeFileSync(join(home.folder, file), text);
  }
  home.register?.();
}

export function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function templateFiles({ kind, commit, pluginName, identifier }: Request, home: Home): Record<string, string> {
  const words: Record<string, string> = {
    Acme: pluginName,
    acme: identifier,
    PACKAGE: home.packageName,
    DELIVERY: commit === "writer" ? "at-least-once" : "exactly-once",
  };
  const placeholders = new RegExp(Object.keys(words).join("|"), "g");
  const files: Record<string, string> = {};
  for (const layer of kind === "source" ? ["source"] : SINK_LAYERS[commit]) {
    for (const name of readdirSync(join(TEMPLATES, layer))) {
      if (name === CHINESE_PAGE && !home.hasChinesePage) continue;
      let text = readFileSync(join(TEMPLATES, layer, name), "utf8");
      if (!home.hasChinesePage) text = text.replace(`[简体中文](${CHINESE_PAGE})\n\n`, "");
      files[name.endsWith(".ts") ? `src/${name}` : name] = text.replace(placeholders, (word) => words[word] as string);
    }
  }
  return files;
}

function manifestOf(request: Request, { packageName, manifest }: Home): object {
  const { kind, pluginName: name } = request;
  return {
    name: packageName,
    version: "0.1.0",
    description: `The ${name} ${kind} for Outfall`,
    type: "module",
    engines: { node: ">=20.19" },
    exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
    files: ["dist"],
    keywords: ["outfall-connector"],
    outfall: { apiVersion: 2, plugins: [{ kind, name, export: exportName(request) }] },
    ...manifest,
  };
}
