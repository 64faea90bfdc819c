import { defineConfig } from "vitest/config";

export default defineConfig({
  // The PostgreSQL and S3 connectors need servers that this command does not. They have `test:postgresql` and `test:s3`.
  test: { projects: ["packages/*/vitest.config.ts", "!packages/connector-{postgresql,s3}/*", "e2e/vitest.config.ts"] },
});
