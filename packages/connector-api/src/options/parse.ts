import type { z } from "zod";
import { formatPath, type OptionProblem } from "../errors/option-problem.ts";
import { suggestChoice } from "../text/suggest.ts";
import { describeOptions } from "./define.ts";
import { type Findings, normalize } from "./normalize.ts";

export interface ParsedOptions<Options> extends Findings {
  /** Present when there are no errors. */
  readonly options?: Options;
}

/** Checks a plugin's block as a job file gives it, and finds all its problems. No problem quotes a secret. */
export function parseOptions<Options>(schema: z.ZodType<Options>, written: unknown): ParsedOptions<Options> {
  const findings: Findings = { errors: [], warnings: [], secrets: [] };
  // `jitless`: compiling a schema costs more than it saves, because each is used once.
  const result = schema.safeParse(normalize(written, describeOptions(schema), [], findings), {
    reportInput: true,
    jitless: true,
  });
  const alreadyReported = new Set(findings.errors.map((problem) => formatPath(problem.path)));
  const issues = (result.error?.issues ?? []).map(toProblem);
  findings.errors.push(...issues.filter(({ path }) => path.length === 0 || !alreadyReported.has(formatPath(path))));
  return findings.errors.length === 0 ? { ...findings, options: result.data } : findings;
}

const EXPECTED: Readonly<Record<string, { readonly noun: string; readonly example: string }>> = {
  string: { noun: "text", example: "Put the value in double quotes." },
  number: { noun: "a number", example: "Write digits only, such as 100." },
  int: { noun: "a whole number", example: "Write digits only, such as 100." },
  boolean: { noun: "true or false", example: "Write one of these two words." },
  array: { noun: "a list", example: "Write it as [a, b]." },
  object: { noun: "a block", example: "Write it as { key = value }." },
};

function toProblem(issue: z.core.$ZodIssue): OptionProblem {
  const path = issue.path as (string | number)[];
  const option = `Option "${formatPath(path)}"`;
  switch (issue.code) {
    case "custom":
      return { path, message: issue.message, suggestion: issue.params?.suggestion ?? "Correct the value." };
    case "invalid_type": {
      const { noun, example } = EXPECTED[issue.expected] ?? { noun: issue.expected, example: "Correct the value." };
      return { path, message: `${option} must be ${noun}.`, suggestion: example };
    }
    case "invalid_value": {
      const given = typeof issue.input === "object" ? "a list or block" : `"${String(issue.input)}"`;
      const suggestion = suggestChoice(given.replaceAll('"', ""), issue.values.map(String));
      return { path, message: `${option} cannot be ${given}.`, suggestion };
    }
    case "too_small":
      if (issue.origin !== "number" && issue.origin !== "int" && issue.minimum === 1) {
        return { path, message: `${option} is empty.`, suggestion: "Give it a value." };
      }
      return { path, message: `${option} is too small.`, suggestion: `Use ${bound(issue.minimum, issue, "more")}.` };
    case "too_big":
      return { path, message: `${option} is too large.`, suggestion: `Use ${bound(issue.maximum, issue, "less")}.` };
    default:
      return { path, message: `${option} is not valid: ${issue.message}.`, suggestion: "Correct the value." };
  }
}

function bound(limit: number | bigint, { inclusive }: { inclusive?: boolean }, side: "more" | "less"): string {
  return inclusive === false ? `${side} than ${limit}` : `${limit} or ${side}`;
}
