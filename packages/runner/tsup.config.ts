import { defineConfig, type Options } from "tsup";
import { withCodeCache } from "../../scripts/code-cache.ts";
import shared, { API, bundling, oneApiImport, requiring } from "../../tsup.config.ts";

const required = requiring("fs-native-extensions");

const library: Options = {
  ...shared,
  ...required,
  entry: { index: "src/index.ts", worker: "src/executors/threads/worker.ts" },
  dts: { entry: "src/index.ts" },
  clean: ["!**/*.d.ts", "!cli.*"],
};

const bundled = bundling({ commander: "LICENSE", birpc: "LICENSE" });

const command = withCodeCache(
  { name: "cli", source: "src/cli/main.ts", imports: [API, "@outfall/plugin-discovery"] },
  {
    ...shared,
    banner: bundled.banner,
    noExternal: [bundled.noExternal, required.noExternal, oneApiImport.noExternal].flat(),
    esbuildPlugins: [...required.esbuildPlugins, ...oneApiImport.esbuildPlugins],
  },
);

// The script `types` needs only the library.
export default defineConfig(({ dts }) => (dts ? library : [library, command]));
