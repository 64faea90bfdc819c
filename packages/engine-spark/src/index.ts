import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineEngine } from "@outfall/connector-api/host";

const DRIVER = fileURLToPath(new URL("../driver.py", import.meta.url));

export const sparkEngine = defineEngine({
  name: "Spark",
  description: "Runs each task in a Spark executor, through spark-submit.",
  async prepareLaunch({ master, settings, folder, socket }) {
    const { SPARK_HOME } = process.env;
    const properties = join(folder, "spark.properties");
    const lines = Object.entries(settings).map(([key, value]) => `spark.${escaped(key)}=${escaped(value)}\n`);
    await writeFile(properties, lines.join(""));
    return {
      program: SPARK_HOME ? join(SPARK_HOME, "bin/spark-submit") : "spark-submit",
      args: [
        ...(master === undefined ? [] : ["--master", master]),
        ...["--deploy-mode", "client", "--properties-file", properties, "--load-spark-defaults"],
        ...[DRIVER, socket],
      ],
    };
  },
});

/** For a Java properties file, in which a line break or a separator would start another key. */
function escaped(text: string): string {
  return text.replace(/[^\w./-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
