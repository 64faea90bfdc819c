import type { OptionProblem, z } from "@outfall/connector-api";
import { type ParsedOptions, parseOptions } from "@outfall/connector-api/options";
import type { Problems } from "../model/problem.ts";
import { type ConfigObject, hasUnresolved, locate, toPlain } from "./config.ts";

/** Checks a block and reports its errors. The caller decides which warnings to report. */
export function checkBlock<Options>(
  schema: z.ZodType<Options>,
  config: ConfigObject,
  problems: Problems,
): ParsedOptions<Options> {
  const parsed = parseOptions(schema, toPlain(config));
  for (const problem of parsed.errors) {
    // An unresolved value has its own message already.
    if (locate(config, problem.path).value.type !== "unresolved") report(problems, "error", config, problem);
  }
  return hasUnresolved(config) ? { ...parsed, options: undefined } : parsed;
}

export function report(problems: Problems, as: "error" | "warn", config: ConfigObject, problem: OptionProblem): void {
  problems[as](locate(config, problem.path).at, problem.message, problem.suggestion);
}
