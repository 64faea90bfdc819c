import { defineConfig } from "vitest/config";

export default defineConfig({
  // These connectors need servers that this command does not, so each has its own script, such as `test:kafka`.
  test: {
    projects: ["packages/*/vitest.config.ts", "!packages/connector-{kafka,postgresql,s3}/*", "e2e/vitest.config.ts"],
  },
});
