import { defineConfig } from "tsup";
import { keepConstants } from "../../scripts/keep-constants.ts";
import shared, { requiring } from "../../tsup.config.ts";

export default defineConfig({ ...shared, plugins: [keepConstants], ...requiring("cassandra-driver", "ipaddr.js") });
