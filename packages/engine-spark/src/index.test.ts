import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sparkEngine } from "./index.ts";

test("settings go into a file, one to a line, and not into the command", async () => {
  const folder = mkdtempSync(join(tmpdir(), "outfall-spark-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = { "authenticate.secret": "hunter2\nspark.x=y" };
  const { args } = await sparkEngine.prepareLaunch({ master: "yarn", settings, folder, socket: "s" });
  expect(args.join(" ")).toMatch(/^--master yarn (?!.*hunter2).*driver\.py s$/);
  expect(readFileSync(args[args.indexOf("--properties-file") + 1], "utf8")).toBe(
    "spark.authenticate.secret=hunter2\\u000aspark.x\\u003dy\n",
  );
});
