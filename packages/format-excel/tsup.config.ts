import { defineConfig } from "tsup";
import shared from "../../tsup.config.ts";

// Bundling that package saves users from installing it. The libraries that it needs stay imports, so package.json lists them.
export default defineConfig({ ...shared, noExternal: [/^@outfall\/formats/] });
