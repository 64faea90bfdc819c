import { defineConfig, type Options } from "tsup";
import { withCodeCache } from "../../scripts/code-cache.ts";
import shared, { bundling, requiring } from "../../tsup.config.ts";

const required = requiring("fs-native-extensions");

const library: Options = {
  ...shared,
  ...required,
  entry: { index: "src/index.ts", worker: "src/executors/threads/worker.ts" },
  dts: { entry: "src/index.ts" },
  clean: ["!**/*.d.ts", "!cli.*"],
};

const API = "@outfall/connector-api";
const API_SUBPATH = /^@outfall\/connector-api\//;
const bundled = bundling({ commander: "LICENSE", birpc: "LICENSE" });

const command = withCodeCache(
  { name: "cli", source: "src/cli/main.ts", imports: [API, "@outfall/plugin-discovery"] },
  {
    ...shared,
    banner: bundled.banner,
    noExternal: [bundled.noExternal, required.noExternal, API_SUBPATH].flat(),
    esbuildPlugins: [
      ...required.esbuildPlugins,
      {
        // All subpaths of the API are one module, and resolving each of them takes time.
        name: "one-api-import",
        setup: (build) => build.onResolve({ filter: API_SUBPATH }, () => ({ path: API, external: true })),
      },
    ],
  },
);

// The script `types` needs only the library.
export default defineConfig(({ dts }) => (dts ? library : [library, command]));
