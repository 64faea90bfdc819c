import { readFileSync } from "node:fs";
import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared from "../../tsup.config.ts";

/** Loading these as over a hundred modules slows every start. zod stays a dependency for its types. */
const LICENCES = { zod: "LICENSE", "lossless-json": "LICENSE.md", "fastest-levenshtein": "LICENSE.md" };

const notices = Object.entries(LICENCES).map(([name, file]) => {
  const licence = readFileSync(new URL(`node_modules/${name}/${file}`, import.meta.url), "utf8");
  return `This file includes ${name}.\n\n${licence}`;
});

export default defineConfig({
  ...shared,
  plugins: [keepConstants],
  entry: { index: "src/bundle.ts" },
  // tsc writes the declarations, because bundling them would drop the @deprecated tags.
  dts: false,
  noExternal: Object.keys(LICENCES),
  minifyWhitespace: true,
  banner: { js: `/*! ${notices.join("\n").replace(/[^\n -~]/g, " ")}*/` },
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
