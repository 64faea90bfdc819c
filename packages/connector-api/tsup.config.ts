import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared, { bundling } from "../../tsup.config.ts";

export default defineConfig({
  ...shared,
  entry: { index: "src/bundle.ts" },
  // Loading these as over a hundred modules slows every start. zod stays a dependency for its types.
  ...bundling({ zod: "LICENSE", "lossless-json": "LICENSE.md", "fastest-levenshtein": "LICENSE.md" }),
  plugins: [keepConstants],
  // tsc writes the declarations, with one file for each subpath.
  dts: false,
  minifyWhitespace: true,
  esbuildPlugins: [
    {
      // Half of zod is its messages in other languages.
      name: "english-only",
      setup: (build) =>
        build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
          contents: 'export { default as en } from "./en.js";',
        })),
    },
  ],
});
