import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { defineOptions, z } from "@outfall/connector-api";
import { expect, test } from "vitest";
import { Problems } from "../../model/problem.ts";
import { collector, folderWith, numbers, rowsEvent } from "../../plugins.fixture.ts";
import { readJobFile } from "../loaded-job.ts";
import { migrateJob } from "./migration.ts";

/** Migrates one row. `after` is the time that the source was given. */
async function migrate(stateDir, { isRejected = false, env = "" } = {}) {
  const seen = {};
  const source = {
    ...numbers,
    options: defineOptions({ after: z.string().optional() }),
    plan: () => ({
      tables: [{ columns: [{ name: "n", type: { kind: "int" } }], catchUpOption: "after" }],
      splits: [{ id: "all", data: null }],
    }),
    createReader: (options) => ({
      async *read() {
        seen.after = options.after;
        yield { ...rowsEvent(1), badRecords: isRejected ? [{ number: 2, reason: "it is bad" }] : [] };
      },
    }),
  };
  const { plugin } = collector({ createVerifier: () => ({ verify: () => [] }) });
  const job = readJobFile(
    { text: `env { ${env} }\nsource { Numbers {} }\nsink { Collect {} }`, name: "job.conf" },
    {},
    new Problems(),
  );
  const logger = { debug() {}, info() {}, warn() {} };
  const report = await migrateJob(job, { plugins: [source, plugin], logger, stateDir, skipsVerification: true });
  return { ...report, ...seen };
}

async function withStoredMigration() {
  const stateDir = folderWith({});
  expect((await migrate(stateDir)).after).toBeUndefined();
  const record = readdirSync(stateDir, { recursive: true }).find((name) => name.endsWith("migration.json"));
  copyFileSync(new URL("../../checkpoint/store/fixtures/migration-v1.json", import.meta.url), join(stateDir, record));
  return stateDir;
}

test("a finished migration of format 1 is caught up", async () => {
  const stateDir = await withStoredMigration();
  const { after, catchUp } = await migrate(stateDir);
  expect(after).toBe("2026-01-01T00:00:00Z");
  expect((await migrate(stateDir)).after).toBe(catchUp.time);
});

test("the time does not advance past a rejected row", async () => {
  const stateDir = await withStoredMigration();
  const env = `dead_letter.path = ${JSON.stringify(join(folderWith({}), "bad.jsonl"))}`;
  expect(await migrate(stateDir, { isRejected: true, env })).toMatchObject({ rejected: 1, catchUp: undefined });
  expect((await migrate(stateDir)).after).toBe("2026-01-01T00:00:00Z");
});
