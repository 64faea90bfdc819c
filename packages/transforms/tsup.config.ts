import { defineConfig } from "tsup";
import shared from "../../tsup.config.ts";

// That package is not published.
export default defineConfig({ ...shared, noExternal: [/^@outfall\/formats/] });
