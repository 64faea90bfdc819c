// Runs jobs from SeaTunnel's own test suite, unchanged and with its flags. They live outside this repository.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outfall, printedRows, SHARED } from "../outfall.fixture.ts";

const CORPUS = join(SHARED, "corpus");
const [, ...lines] = readFileSync(join(CORPUS, "expected.tsv"), "utf8").trimEnd().split("\n");
const outcomes = lines.map((line) => line.split("\t"));

test("every job has an outcome", () => {
  const jobs = readdirSync(CORPUS).filter((name) => name.endsWith(".conf"));
  expect(outcomes.map(([file]) => file).sort()).toEqual(jobs.sort());
});

test.each(outcomes)("%s exits with %s", async (file, exitCode, consoleRows) => {
  const { code, stdout, stderr } = await outfall(["--config", join(CORPUS, file), "-m", "local"]);
  expect(code, stderr).toBe(Number(exitCode));
  expect(printedRows(stdout)).toHaveLength(consoleRows === "-" ? 0 : Number(consoleRows));
  if (code !== 0) expect(stderr).toMatch(/Assert sink .* is broken/);
});
