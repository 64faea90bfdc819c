import type { z } from "zod";
import { describeOptions, type OptionSchema } from "./define.ts";

/** Options in words, for `outfall plugins` and for a connector's pages. */
export interface OptionsSummary {
  readonly options: readonly OptionSummary[];
  /** A sentence for each `bundled` and `exclusive` group. */
  readonly rules: readonly string[];
}

export interface OptionSummary {
  readonly name: string;
  readonly type: string;
  readonly isRequired: boolean;
  /** As a job file would write it. */
  readonly default?: string;
  /** The allowed values of an enum. Empty for other types. */
  readonly choices: readonly string[];
  readonly description: string;
}

export function summarizeOptions(schema: z.ZodType): OptionsSummary {
  const { properties = {}, required = [], bundled = [], exclusive = [] } = describeOptions(schema);
  return {
    options: Object.entries(properties).map(([name, option]) => ({
      name,
      type: typeName(option),
      isRequired: required.includes(name),
      default: option.default === undefined ? undefined : asWritten(option.default),
      choices: (option.enum ?? option.items?.enum ?? []).map(asWritten),
      description: option.description ?? "",
    })),
    rules: [
      ...bundled.map((group) => `Set together: ${group.join(", ")}`),
      ...exclusive.map((group) => `Set exactly one of: ${group.join(", ")}`),
    ],
  };
}

function typeName({ secret, items, title, type = "any" }: OptionSchema): string {
  if (secret) return "secret";
  if (items) return `list of ${typeName(items)}`;
  return title ?? (type === "object" ? "block" : type);
}

function asWritten(value: unknown): string {
  return typeof value === "string" && /^[\w.-]+$/.test(value) ? value : JSON.stringify(value);
}
