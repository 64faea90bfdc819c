import { defineConfig } from "tsup";
import shared from "../../tsup.config.ts";

// That package is not published. The libraries that it needs stay imports, so package.json lists them.
export default defineConfig({ ...shared, noExternal: [/^@outfall\/formats/] });
