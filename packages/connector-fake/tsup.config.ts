import { defineConfig } from "tsup";
import shared, { bundling } from "../../tsup.config.ts";

// The library is many small modules, and loading each of them slows the start.
export default defineConfig({ ...shared, ...bundling({ "pure-rand": "LICENSE" }) });
