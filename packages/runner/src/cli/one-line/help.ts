import { isOptionsError } from "@outfall/connector-api";
import { summarizeOptions } from "@outfall/connector-api/host";
import { Registry } from "../../plan/registry.ts";
import { align } from "../plugin-text.ts";

/** For `--help`: the arguments that the installed sources or sinks accept, and with `isVerbose` their common options. */
export async function describeEnds(kind: "source" | "sink", isMigration: boolean, isVerbose: boolean): Promise<string> {
  const registry = new Registry([process.cwd()]);
  const [noun, flag] = kind === "source" ? ["Source", "--from"] : ["Target", "--to"];
  const lines = isVerbose ? [] : ["", `${noun}s:`];
  for (const { name, ...installed } of registry.discovery.plugins) {
    if (installed.kind !== kind || !(installed.schemes ?? installed.extensions)) continue;
    try {
      const { commandLine, options } = await registry.load(registry.find(kind, name));
      if (!commandLine || (isMigration && !commandLine.canMigrate)) continue;
      const { usage, commonOptions, aliases = {} } = commandLine;
      if (!isVerbose) {
        lines.push(`  ${usage}`);
        continue;
      }
      const summaries = summarizeOptions(options).options;
      const rows = (isMigration ? [] : commonOptions).map((option) => {
        const { description = "", choices = [] } = summaries.find((summary) => summary.name === option) ?? {};
        const shortName = Object.keys(aliases).find((alias) => aliases[alias] === option) ?? option;
        return [
          `  ${flag} ${shortName}=`,
          choices.length > 0 ? `${description} One of: ${choices.join(", ")}.` : description,
        ];
      });
      lines.push("", `${noun}: ${usage}`, ...align(rows), `  "outfall plugins ${name}" lists all options.`);
    } catch (error) {
      if (!isOptionsError(error)) throw error;
      lines.push("", `The ${kind} ${name} cannot be used. ${error.message}`);
    }
  }
  return lines.join("\n");
}
