import { defineConfig } from "tsup";

// Shared by every package: tsup looks for its configuration in parent folders.
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  dts: true,
  sourcemap: true,
  // The scripts `build` and `types` share `dist`, so each removes only its own files.
  clean: ["!**/*.d.ts"],
  // Packages stay imports even where they are only development dependencies.
  skipNodeModulesBundle: true,
});
