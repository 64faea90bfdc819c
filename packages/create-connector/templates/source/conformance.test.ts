import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testSource } from "@outfall/connector-testkit";
import { afterAll } from "vitest";
import { acmeSource } from "./index.ts";

const folder = mkdtempSync(join(tmpdir(), "outfall-"));
afterAll(() => rmSync(folder, { recursive: true }));

testSource(acmeSource, {
  createInput() {
    const rows = [0, 1, 2, 3, 4].map((size) => [join(folder, `file-${size}`), BigInt(size)]);
    for (const [path, size] of rows) writeFileSync(path, "x".repeat(Number(size)));
    return { options: { folders: [folder], batch_size: 2 }, rows };
  },
});
