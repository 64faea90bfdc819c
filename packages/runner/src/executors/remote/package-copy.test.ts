import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { copyPackages } from "./package-copy.ts";

test("each copy finds the version that its original found, also round a cycle", async () => {
  const root = mkdtempSync(join(tmpdir(), "outfall-copy-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  function install(path, code, ...needs) {
    const folder = join(root, "from/node_modules", path);
    const dependencies = Object.fromEntries(needs.map((name) => [name, "*"]));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name: path.split("/").at(-1), dependencies }));
    writeFileSync(join(folder, "index.js"), `module.exports = ${code};`);
    return folder;
  }
  const a = install("a", '[require("b"), require("c")]', "b", "c", "absent");
  install("b", 'require("c")', "a", "c");
  install("b/node_modules/c", "2");
  install("c", "1");

  await copyPackages([a], join(root, "to"));
  rmSync(join(root, "from"), { recursive: true });
  expect(createRequire(join(root, "to/main.js"))("a")).toEqual([2, 1]);
});
