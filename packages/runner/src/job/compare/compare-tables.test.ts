import { copyFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { verifyJob } from "../../index.ts";
import { collector, folderWith, numbers } from "../../plugins.fixture.ts";

const MISSING = { kind: "missing", target: "t", key: "{}", columns: [], repaired: false };

/** One split of four steps, each with ten rows and one missing row. Only the second step has a position. */
function verify(stateDir, { failAt, ...options } = {}) {
  const starts = [];
  const createComparer = (_, { startedAt }) => ({
    plan: () => [{ id: "all", data: null }],
    async *compare(_split, position = 0) {
      starts.push({ position, startedAt });
      for (let step = position + 1; step <= 4; step++) {
        const result = new Promise((resolve, reject) =>
          setTimeout(
            () => (step === failAt ? reject(new Error("Lost.")) : resolve({ differences: [MISSING], changing: 0 })),
            step,
          ),
        );
        yield { rows: 10, bytes: 0, suspects: 1, position: step === 2 ? step : undefined, result };
      }
    },
  });
  const { plugin } = collector({ createComparer, createVerifier: () => ({ verify: () => [] }) });
  const logs = [];
  const logger = { debug() {}, info() {}, warn: (message) => logs.push(message) };
  const job = { text: "source { Numbers {} }\nsink { Collect {} }", name: "job.conf" };
  return verifyJob(job, { plugins: [numbers, plugin], logger, stateDir, ...options })
    .catch(({ report }) => report)
    .then((report) => ({ ...report, starts, logs }));
}

function progressFile(stateDir) {
  return join(
    stateDir,
    readdirSync(stateDir, { recursive: true }).find((name) => name.endsWith(".json")),
  );
}

test("rows after the last position are compared again after a failure, and counted once", async () => {
  const stateDir = join(folderWith({}), "state");
  expect(await verify(stateDir, { failAt: 4 })).toMatchObject({ status: "failed", read: 20, resumable: true });
  expect((await verify(stateDir, { resume: true, repair: true })).starts).toMatchObject([{ position: 0 }]);
  expect(await verify(stateDir, { resume: true })).toMatchObject({ read: 40, missing: 4, starts: [{ position: 2 }] });
  expect((await verify(stateDir, { resume: true })).starts).toMatchObject([{ position: 0 }]);
});

test("a verification goes on if its progress cannot be stored", async () => {
  const stateDir = join(folderWith({ state: "a file" }), "state");
  expect(await verify(stateDir)).toMatchObject({ status: "different", read: 40 });
  expect(await verify(stateDir, { failAt: 4 })).toMatchObject({
    resumable: false,
    logs: [expect.stringContaining("cannot be resumed")],
  });
});

test("a verification of format 1 resumes, and a damaged one starts again", async () => {
  const stateDir = join(folderWith({}), "state");
  await verify(stateDir, { failAt: 4 });
  copyFileSync(
    new URL("../../checkpoint/store/fixtures/verification-v1.json", import.meta.url),
    progressFile(stateDir),
  );
  expect(await verify(stateDir, { resume: true })).toMatchObject({
    read: 1020,
    missing: 3,
    extra: 3,
    resumedFrom: "2026-01-01T00:00:00.000Z",
    starts: [{ position: 2, startedAt: Date.UTC(2026, 0) }],
  });

  await verify(stateDir, { failAt: 4 });
  writeFileSync(progressFile(stateDir), "{");
  expect(await verify(stateDir, { resume: true })).toMatchObject({
    read: 40,
    logs: [expect.stringContaining("is damaged")],
  });
});
