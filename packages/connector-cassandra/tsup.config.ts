import { readFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";
import { withCodeCache } from "../../scripts/code-cache.ts";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared, { API, bundling, oneApiImport, requiring } from "../../tsup.config.ts";

// A bundler cannot follow the entry below, and takes this one through the export condition "module".
const plain: Options = {
  ...shared,
  ...requiring("cassandra-driver", "ipaddr.js"),
  entry: { module: "src/index.ts" },
  dts: { entry: { index: "src/index.ts" } },
  clean: ["!**/*.d.ts", "!index.*"],
  plugins: [keepConstants],
};

// Loading the driver's 127 modules would take a tenth of a second at every start.
const bundled = bundling({
  "cassandra-driver": ["LICENSE.txt", "NOTICE.txt"],
  "adm-zip": "LICENSE",
  "ipaddr.js": "LICENSE",
  long: "LICENSE",
});

const cached = withCodeCache(
  { name: "index", source: "src/index.ts", imports: [API], hasExports: true },
  {
    ...shared,
    banner: bundled.banner,
    noExternal: [...bundled.noExternal, ...oneApiImport.noExternal],
    minifyWhitespace: true,
    plugins: [keepConstants],
    esbuildPlugins: [
      ...oneApiImport.esbuildPlugins,
      {
        // The driver's private modules must come from the bundled copy too.
        name: "driver-modules",
        setup: (build) =>
          build.onLoad({ filter: /connector-cassandra.src.protocol.*\.ts$/ }, ({ path }) => ({
            contents: readFileSync(path, "utf8").replaceAll('driverModule("', 'require("cassandra-driver/lib/'),
            loader: "ts",
          })),
      },
    ],
  },
);

// The script `types` needs only one entry.
export default defineConfig(({ dts }) => (dts ? { ...plain, entry: ["src/index.ts"] } : [plain, cached]));
