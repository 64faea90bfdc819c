import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXPRESSIONS, isSameResult, queryOf, ROW_FILE } from "../../packages/transforms/src/sql/expressions.fixture.ts";
import { outfall, ROOT, SHARED } from "../outfall.fixture.ts";

const JOBS = join(SHARED, "corpus/sql");

test.each(readdirSync(JOBS))("%s exits with 0", async (name) => {
  const { code, stderr } = await outfall(["--config", join(JOBS, name), "--strict"]);
  expect(code, stderr).toBe(0);
});

// The transform's own tests check that Outfall gives the recorded results.
test("the real SeaTunnel gives each recorded result, except exactly those that name a difference", () => {
  const artifacts = ["starter", "transforms-v2"].map((name) => `org.apache.seatunnel:seatunnel-${name}:2.3.8`);
  const fetching = { env: { ...process.env, ALONE: "1" }, encoding: "utf8" };
  const jars = execFileSync(join(SHARED, "bin/maven-jars"), ["seatunnel-sql-2.3.8", ...artifacts], fetching).trim();
  const words = [
    "-Duser.timezone=UTC",
    "-Duser.language=en",
    "-cp",
    `${jars}/*`,
    join(ROOT, "e2e/spec/SqlOracle.java"),
  ];
  const input = EXPRESSIONS.map(({ expression }) => queryOf(expression)).join("\n");
  const theirs = execFileSync("java", [...words, ROW_FILE], { input, encoding: "utf8" }).match(/(?<=^> ).*/gm);

  const differing = EXPRESSIONS.filter(({ result }, index) => !isSameResult(result, theirs[index]));
  expect(differing).toEqual(EXPRESSIONS.filter(({ difference }) => difference));
  expect(EXPRESSIONS.filter(({ result, difference }) => !difference && result !== "error").length).toBeGreaterThan(300);
});
