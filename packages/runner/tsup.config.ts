import { defineConfig } from "tsup";
import shared from "../../tsup.config.ts";

export default defineConfig({
  ...shared,
  entry: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/executors/threads/worker.ts" },
  dts: { entry: "src/index.ts" },
});
