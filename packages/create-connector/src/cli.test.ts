import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa, execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

function scratch() {
  const cwd = mkdtempSync(join(tmpdir(), "outfall-create-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  return { cwd, create: (...args) => execaNode(join(PACKAGE, "dist/cli.js"), args, { cwd, reject: false }) };
}

test.each([
  ["--kind=source", "source"],
  ["--commit=writer", "sink"],
  ["--commit=committer", "sink"],
  ["--commit=aggregated", "sink"],
])("with %s, the package passes its conformance suite and the checklist", async (flag, kind) => {
  const { cwd, create } = scratch();
  expect((await create("my-store", flag)).stdout).toContain(`Made the ${kind} MyStore`);
  const folder = join(cwd, "outfall-connector-my-store");
  expect(readdirSync(folder)).not.toContain("README.zh-CN.md");
  expect(readFileSync(join(folder, "README.md"), "utf8")).not.toContain("zh-CN");
  // This package's development dependencies are those of the new one.
  symlinkSync(join(PACKAGE, "node_modules"), join(folder, "node_modules"));
  const run = execa({ cwd: folder, preferLocal: true, env: { NO_COLOR: "1" } });
  expect((await run`vitest run`).stdout).toMatch(/Tests +\d+ passed/);
  await run`tsup src/index.ts --format esm`;
  expect((await run`outfall-connector check`).stdout).toMatch(/^outfall-connector-my-store(\n {2}ok .*){7}$/);
});

test.each([
  [["../up"], "A name starts with a letter"],
  [["3d"], "A name starts with a letter"],
  [["store", "--kind=source", "--commit=committer"], "A source has no commit model"],
  [["store", "--tarballs=nowhere"], 'Run "pnpm tarballs"'],
  [["store", "--standalone=."], "is not empty"],
])("%j is refused, and nothing is written", async (args, message) => {
  const { cwd, create } = scratch();
  writeFileSync(join(cwd, "package.json"), "{}");
  expect(await create(...args)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(message) });
  expect([readdirSync(cwd), readFileSync(join(cwd, "package.json"), "utf8")]).toEqual([["package.json"], "{}"]);
});
