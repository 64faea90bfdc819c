import { defineConfig } from "tsup";
import shared, { requiring } from "../../tsup.config.ts";

export default defineConfig({
  ...shared,
  ...requiring("commander", "fs-native-extensions"),
  entry: { index: "src/index.ts", cli: "src/cli/main.ts", worker: "src/executors/threads/worker.ts" },
  dts: { entry: "src/index.ts" },
});
