// Runs SeaTunnel's own test jobs for LocalFile. Only their paths are changed.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outfall, SHARED, scratchFolder } from "../outfall.fixture.ts";

const JOBS = join(SHARED, "corpus/files");

test.each(readdirSync(JOBS).filter((name) => name.endsWith(".conf")))("%s exits with 0", async (name) => {
  const empty = scratchFolder();
  mkdirSync(join(empty, "fake_empty"));
  const input = readFileSync(join(JOBS, name), "utf8")
    .replaceAll('"/tmp/', `"${empty}/`)
    .replaceAll('"/seatunnel/read', `"${JOBS}/read`);
  const { code, stderr } = await outfall(["run", "-"], { input });
  expect(code, stderr).toBe(0);
});
