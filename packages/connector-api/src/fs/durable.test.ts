import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { makeDirectory, replaceFile } from "./durable.ts";

test("several callers may make one directory, and a replaced file leaves no draft", async () => {
  const root = mkdtempSync(join(tmpdir(), "outfall-api-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const directory = join(root, "a/b");
  await Promise.all([makeDirectory(directory), makeDirectory(directory)]);
  for (const content of ["first and longer", "second"]) await replaceFile(join(directory, "f"), content);
  expect([readdirSync(directory), readFileSync(join(directory, "f"), "utf8")]).toEqual([["f"], "second"]);
});

// Node's own recursive mkdir never returns there.
test.runIf(process.platform === "linux")("a directory that cannot be made is an error", async () => {
  await expect(makeDirectory("/proc/outfall/state")).rejects.toThrow("mkdir");
});
