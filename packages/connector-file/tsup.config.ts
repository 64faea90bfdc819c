import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared from "../../tsup.config.ts";

// Bundling these saves users from installing them. Their libraries stay imports, so package.json must list those.
// The "paths" in tsconfig.json make tsup bundle the packages' type declarations too.
export default defineConfig({
  ...shared,
  plugins: [keepConstants],
  noExternal: ["@outfall/file-base", "@outfall/formats", "@outfall/plugin-discovery"],
});
