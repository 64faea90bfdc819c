import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared from "../../tsup.config.ts";

// @outfall/formats is not published. The libraries that its message formats use stay imports, so package.json lists them.
export default defineConfig({ ...shared, plugins: [keepConstants], noExternal: ["@outfall/formats"] });
