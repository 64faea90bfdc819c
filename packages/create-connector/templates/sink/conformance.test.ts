import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testSink } from "@outfall/connector-testkit";
import { onTestFinished } from "vitest";
import { acmeSink } from "./index.ts";

testSink(acmeSink, {
  createTarget() {
    const path = mkdtempSync(join(tmpdir(), "outfall-"));
    onTestFinished(() => rmSync(path, { recursive: true }));
    const named = (pattern) => readdirSync(path).filter((name) => pattern.test(name));
    const textOf = (name) => readFileSync(join(path, name), "utf8");
    const visibleFiles = () => named(/^[^.]/);
    return {
      options: { path },
      read: () => visibleFiles().flatMap((name) => textOf(name).split("\n").filter(Boolean).map(JSON.parse)),
      countStaged: () => named(/^\./).length,
    };
  },
});
