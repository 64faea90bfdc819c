import type { OptionProblem } from "@outfall/connector-api";
import type { PluginKind } from "@outfall/connector-api/host";
import { closestMatch } from "@outfall/connector-api/options";
import type { ConfigObject } from "../config/config.ts";
import { report } from "../config/options.ts";
import { COMMON_OPTIONS } from "../config/stage.ts";
import type { Problems } from "../model/problem.ts";

/** Option names that select rows or values. Ignoring such an option would move the wrong data. */
const CHOOSES_DATA = new RegExp(
  `^(${[
    "where(_condition|_clause)?",
    "conditions?",
    "filters?",
    "query",
    "sql",
    "cql",
    "select",
    "limit",
    "(max_|skip_)rows",
    "(read_|sink_|include_|exclude_)?(columns|fields|partitions|tables)",
    "(file_)?filter_\\w+",
    "sheet_name",
    "skip_header_row_number",
  ].join("|")})$`,
  "i",
);

/** An unknown option is a warning. It is an error if it selects rows or values, or is a typo of an option that does. */
export function reportUnknownOption(
  warning: OptionProblem,
  kind: PluginKind,
  config: ConfigObject,
  problems: Problems,
): void {
  const { path, message } = warning;
  const key = String(path.at(-1));
  const common = path.length === 1 ? closestMatch(key, Object.keys(COMMON_OPTIONS[kind].shape)) : undefined;
  const meant = common ?? /^Did you mean "(.*)"\?$/.exec(warning.suggestion)?.[1];
  const hint = meant === undefined ? undefined : `Did you mean "${meant}"?`;
  const isMisspelt = meant !== undefined && CHOOSES_DATA.test(meant) && Math.abs(meant.length - key.length) < 2;
  if (CHOOSES_DATA.test(key) || isMisspelt) {
    report(problems, "error", config, {
      path,
      message: `${message} It seems to choose rows or values, so the job does not run without it.`,
      suggestion: hint ?? `Remove it. "outfall plugins NAME" lists the options that this ${kind} has.`,
    });
  } else report(problems, "warn", config, { ...warning, suggestion: hint ?? warning.suggestion });
}
