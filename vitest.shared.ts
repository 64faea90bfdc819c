import { defineProject } from "vitest/config";

// No test measures time. The limit only ends one that hangs, and is wide enough for a busy machine.
const TIMEOUT_MS = 120_000;

export function project(include: string, { cassandra = false } = {}) {
  return defineProject({
    test: {
      include: [include],
      testTimeout: TIMEOUT_MS,
      hookTimeout: 3 * TIMEOUT_MS,
      globalSetup: cassandra ? ["@outfall/test-cassandra/global-setup"] : [],
    },
  });
}
