import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "./outfall.fixture.ts";

function checkLayers(sources) {
  const root = scratchFolder();
  writeFileSync(join(root, "layers.json"), JSON.stringify({ one: ["low", "high", "."] }));
  for (const [name, text] of Object.entries(sources)) {
    const file = join(root, "packages/one/src", name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return execaNode(join(ROOT, "scripts/check-layers.js"), [root], { reject: false });
}

test("a file may import from its own layer and lower ones, and a test from any", async () => {
  const sources = {
    "high/a.ts": 'import "../low/b.ts"; import "./c.ts"; import "node:fs";',
    "low/b.test.ts": 'import "../high/a.ts";',
  };
  expect(await checkLayers(sources)).toMatchObject({ exitCode: 0, stderr: "" });
});

test.each([
  ["low/a.ts", 'import { b } from "../high/b.ts";', 'layer "high" is above layer "low"'],
  ["low/a.ts", 'import type { B } from "../high/b.ts";', 'layer "high" is above layer "low"'],
  ["low/a.ts", 'export * from "../high/b.ts";', 'layer "high" is above layer "low"'],
  ["high/a.ts", 'await import("../index.ts");', 'layer "." is above layer "high"'],
  ["low/new/a.ts", "", 'Add "low/new" to "one" in layers.json'],
])("%s with %j fails the layer check", async (file, text, message) => {
  expect(await checkLayers({ [file]: text })).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
});
