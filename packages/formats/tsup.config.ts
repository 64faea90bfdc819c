import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared from "../../tsup.config.ts";

// This build is for other projects. Outfall's own packages bundle the source, so that users install fewer tarballs.
export default defineConfig({
  ...shared,
  entry: ["src/index.ts", "src/messages.ts", "src/tabular.ts", "src/values/java-date-pattern.ts"],
  plugins: [keepConstants],
});
