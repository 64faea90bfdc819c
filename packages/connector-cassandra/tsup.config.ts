import { defineConfig } from "tsup";
import shared, { requiring } from "../../tsup.config.ts";

export default defineConfig({ ...shared, ...requiring("cassandra-driver", "ipaddr.js") });
