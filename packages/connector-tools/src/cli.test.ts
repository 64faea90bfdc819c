import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execaNode } from "execa";
import { expect, onTestFinished, test } from "vitest";

const API = pathToFileURL(createRequire(import.meta.url).resolve("@outfall/connector-api"));
const MANIFEST = JSON.stringify({
  name: "acme",
  version: "1.0.0",
  type: "module",
  exports: "./lib/index.js",
  files: ["lib"],
  peerDependencies: { "@outfall/connector-api": "^0.1.0" },
  outfall: { apiVersion: 2, plugins: ["source", "sink"].map((kind) => ({ kind, name: "Acme", export: kind })) },
});
const CODE = `import { defineOptions, z } from "${API}";
  const url = z.string().describe("Such as a|b or *.");
  const methods = { plan() {}, createReader() {}, createWriter() {} };
  export const source = { ...methods, kind: "source", name: "Acme", options: defineOptions({ url }) };
  const options = defineOptions({ url, size: z.int().default(5).describe("Rows in a request.") });
  export const sink = { ...methods, kind: "sink", name: "Acme", options, contract: { delivery: "idempotent" } };`;
const PAGE = [
  "```hocon\nsource { Acme { url = a } }\nsink { Acme { url = b } }\n```",
  ...["shared options", "Acme source options", "Acme sink options", "Acme sink contract"].map(
    (name) => `<!-- generated: ${name} --><!-- end -->`,
  ),
].join("\n\n");

async function createPackage() {
  const cwd = mkdtempSync(join(tmpdir(), "outfall-tools-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "lib"));
  const files = { "package.json": MANIFEST, "lib/index.js": CODE, "README.md": PAGE, "README.zh-CN.md": PAGE };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(cwd, file), text);
  const run = (...args) => execaNode(new URL("../dist/cli.js", import.meta.url), args, { cwd, reject: false });
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  await run("docs");
  return { cwd, run, read, edit: (file, from, to) => writeFileSync(join(cwd, file), read(file).replace(from, to)) };
}

test("a sound package passes, also with a byte order mark and CRLF", async () => {
  const { run, read, edit } = await createPackage();
  expect(read("README.md").match(/^\| `(url|size)`.*/gm)).toEqual([
    "| `url` | string | required | Such as a\\|b or \\*. |",
    "| `size` | integer | `5` | Rows in a request. |",
  ]);
  edit("README.md", /^/, "\ufeff");
  edit("README.md", /\n/g, "\r\n");
  expect(await run("check")).toMatchObject({ exitCode: 0, stdout: expect.not.stringContaining("FAILED") });
});

test.each([
  ["lib/index.js", /$/, "export const other = { ...sink };", 'Add the export "other"'],
  ["lib/index.js", "export const sink", "const sink", "no plugin is exported under that name"],
  ["lib/index.js", 'name: "Acme"', 'name: "Other"', 'is the source "Other"'],
  ["lib/index.js", "default(5)", "default(6)", "README.md is stale"],
  ["lib/index.js", "idempotent", "at-least-once", "README.zh-CN.md is stale"],
  ["lib/index.js", /$/, "(", "fails to load"],
  ["package.json", '["lib"]', '["dist"]', 'Add lib/index.js to "files"'],
  ["package.json", "^0.1.0", "file:api.tgz", "a range of versions"],
  ["package.json", '"outfall":', '"outflow":', "No package.json in . lists"],
  ["README.zh-CN.md", /.*/s, "", "README.zh-CN.md is missing"],
  ["README.zh-CN.md", /.*/s, PAGE, "has no Chinese text"],
  ["README.md", "url = b", "url = b, sise = 1", 'README.md:3:24: error: Unknown option "sise"'],
  ["README.md", "```hocon", "```", 'No hocon example in README.md uses the sink "Acme"'],
  ["README.md", "generated: Acme sink contract", "", "Add <!-- generated: Acme sink contract -->"],
])("in %s, changing %s to %j fails the checklist", async (file, from, to, fault) => {
  const { run, edit } = await createPackage();
  edit(file, from, to);
  expect(await run("check")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining(fault) });
});

test("a Chinese page is needed only with --require-chinese", async () => {
  const { cwd, run } = await createPackage();
  rmSync(join(cwd, "README.zh-CN.md"));
  expect(await run("docs")).toMatchObject({ exitCode: 0, stdout: "acme\n  up to date" });
  expect((await run("check")).exitCode).toBe(0);
  expect(await run("check", "--require-chinese")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("README.zh-CN.md is missing"),
  });
});

test("a translation is kept until its English text changes", async () => {
  const { run, read, edit } = await createPackage();
  edit("README.zh-CN.md", "Rows in a request.", "每个请求的行数。");
  edit("lib/index.js", "default(5)", "default(6)");
  await run("docs");
  expect(read("README.zh-CN.md")).toContain("| `6` | 每个请求的行数。 |");
  edit("lib/index.js", "Rows in a request.", "Bytes in a request.");
  await run("docs");
  expect(read("README.zh-CN.md")).toContain("| `6` | Bytes in a request. |");
});

test("a table leaves out another plugin's options, and merges options with one description", async () => {
  const { run, read, edit } = await createPackage();
  edit("lib/index.js", "{ url, size:", '{ url, count: z.int().describe("Rows in a request."), size:');
  edit("README.md", /<!-- generated: shared.*?<!-- end -->/s, "");
  edit("README.md", "Acme sink options", "Acme sink options without Acme source");
  await run("docs");
  expect(read("README.md").match(/^\| `(url|count|size)`.*/gm)).toEqual([
    "| `url` | string | required | Such as a\\|b or \\*. |",
    "| `count`, `size` |  |  | Rows in a request. |",
  ]);
  edit("README.md", "without Acme source", "without Other source");
  expect((await run("docs")).stdout).toContain("names the Other source, which is not installed");
});
