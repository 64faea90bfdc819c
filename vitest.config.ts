import { defineConfig } from "vitest/config";

export default defineConfig({
  // The PostgreSQL connector needs a server that this command does not, so it has the script `test:postgresql`.
  test: { projects: ["packages/*/vitest.config.ts", "!packages/connector-postgresql/*", "e2e/vitest.config.ts"] },
});
