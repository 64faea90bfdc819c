import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared from "../../tsup.config.ts";

export default defineConfig({ ...shared, plugins: [keepConstants] });
