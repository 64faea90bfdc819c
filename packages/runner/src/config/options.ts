import type { OptionProblem, z } from "@outfall/connector-api";
import type { OptionSchema } from "@outfall/connector-api/options";
import { describeOptions, type ParsedOptions, parseOptions } from "@outfall/connector-api/options";
import type { Problems } from "../model/problem.ts";
import type { Config } from "./config.ts";
import { type ConfigObject, hasUnresolved, locate, toPlain } from "./config.ts";
import { howToDefine } from "./variables.ts";

/** Checks a block and reports its errors. The caller decides which warnings to report. */
export function checkBlock<Options>(
  schema: z.ZodType<Options>,
  config: ConfigObject,
  problems: Problems,
): ParsedOptions<Options> {
  const parsed = parseOptions(schema, toPlain(config));
  const isComplete = reportUnsetVariables(config, describeOptions(schema), problems) === 0;
  for (const problem of parsed.errors) {
    // An unresolved value has its own message already.
    if (locate(config, problem.path).value.type !== "unresolved") report(problems, "error", config, problem);
  }
  return hasUnresolved(config) || !isComplete ? { ...parsed, options: undefined } : parsed;
}

/** Returns how many there are. An unknown option is skipped, because it is not used. */
function reportUnsetVariables(config: Config, schema: OptionSchema | undefined, problems: Problems): number {
  if (!schema || schema.hasPlaceholders) return 0;
  if (config.type === "string" && config.unset !== undefined) {
    // The name may be a part of a password.
    const name = schema.secret ? "NAME" : config.unset;
    const asText = `To keep it as text, write "$""{${name}}".`;
    problems.error(config.at, `\${${name}} has no value.`, `${howToDefine(name)} ${asText}`);
    return 1;
  }
  const parts: (readonly [Config, OptionSchema | undefined])[] =
    config.type === "list"
      ? config.items.map((item) => [item, schema.items ?? {}])
      : config.type === "object"
        ? config.entries.map(({ key, value }) => [value, schemaOf(key, schema)])
        : [];
  return parts.reduce((sum, [part, own]) => sum + reportUnsetVariables(part, own, problems), 0);
}

function schemaOf(key: string, { properties, additionalProperties }: OptionSchema): OptionSchema | undefined {
  if (!properties) return typeof additionalProperties === "object" ? additionalProperties : {};
  if (Object.hasOwn(properties, key)) return properties[key];
  const isPrefix = Object.keys(properties).some((name) => name.startsWith(`${key}.`));
  return isPrefix || additionalProperties ? {} : undefined;
}

export function report(problems: Problems, as: "error" | "warn", config: ConfigObject, problem: OptionProblem): void {
  problems[as](locate(config, problem.path).at, problem.message, problem.suggestion);
}
