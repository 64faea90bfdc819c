import { defineOptions, z } from "@outfall/connector-api";
import { MAX_PARALLELISM } from "../limits.ts";
import type { Problems } from "../problem.ts";
import type { ConfigObject } from "../resolve/config.ts";
import { checkBlock, report } from "./options.ts";

export const parallelismOption = z.int().min(1).max(MAX_PARALLELISM).optional();

const ENGINE_KEY = /^(spark|flink|execution)(\.|$)|^jars$/;

/** SeaTunnel's settings that this runner does not act on. Leaving that unsaid would let a user count on them. */
const withoutEffect = {
  "checkpoint.interval": z.int().optional(),
  "checkpoint.timeout": z.int().optional(),
  "job.retry.times": z.int().optional(),
  "job.retry.interval.seconds": z.int().optional(),
  "read_limit.rows_per_second": z.int().optional(),
  "read_limit.bytes_per_second": z.int().optional(),
};

const envOptions = defineOptions({
  "job.name": z.string().optional(),
  "job.mode": z.enum(["BATCH", "STREAMING"]).default("BATCH"),
  parallelism: parallelismOption,
  "execution.parallelism": parallelismOption,
  ...withoutEffect,
});

export interface Env {
  readonly jobName?: string;
  readonly parallelism: number;
}

export function readEnv(config: ConfigObject, problems: Problems): Env {
  const { options, warnings } = checkBlock(envOptions, config, problems);
  for (const warning of warnings) {
    if (!ENGINE_KEY.test(String(warning.path[0]))) report(problems, "warn", config, warning);
  }
  for (const key of Object.keys(withoutEffect) as (keyof typeof withoutEffect)[]) {
    if (options?.[key] === undefined) continue;
    const message = `"${key}" has no effect: Outfall has no checkpoints, job restarts or read limits.`;
    report(problems, "warn", config, { path: [key], message, suggestion: "Do not rely on it, or remove it." });
  }
  if (options?.["job.mode"] === "STREAMING") {
    const problem = { message: "Outfall runs batch jobs only.", suggestion: 'Set job.mode = "BATCH".' };
    report(problems, "error", config, { path: ["job.mode"], ...problem });
  }
  return {
    jobName: options?.["job.name"],
    parallelism: options?.parallelism ?? options?.["execution.parallelism"] ?? 1,
  };
}
