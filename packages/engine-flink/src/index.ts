import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineEngine } from "@outfall/connector-api/host";

const DRIVER = fileURLToPath(new URL("../driver.py", import.meta.url));

export const flinkEngine = defineEngine({
  name: "Flink",
  description: "Runs each task in a Flink slot, through flink run.",
  // The runner sends the Flink settings to driver.py through the socket, so they are not passed here.
  prepareLaunch({ master, socket }) {
    const { FLINK_HOME } = process.env;
    return {
      program: FLINK_HOME ? join(FLINK_HOME, "bin/flink") : "flink",
      args: ["run", ...(master === undefined ? [] : ["--jobmanager", master]), "--python", DRIVER, socket],
    };
  },
});
