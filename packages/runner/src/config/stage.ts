import { defineOptions, z } from "@outfall/connector-api";
import type { PluginKind } from "@outfall/connector-api/host";
import { MAX_REPLICAS } from "../model/limits.ts";
import type { Location, Problems } from "../model/problem.ts";
import { locate, withEntries } from "./config.ts";
import { parallelismOption } from "./env.ts";
import type { PluginBlock } from "./job.ts";
import { checkBlock } from "./options.ts";

const input = {
  plugin_input: z.array(z.string()).optional().describe("The stream or streams to read."),
  source_table_name: z.array(z.string()).optional().describe("The older name of plugin_input."),
};
const output = {
  plugin_output: z.string().optional().describe("Names the stream that comes out."),
  result_table_name: z.string().optional().describe("The older name of plugin_output."),
};
const parallelism = parallelismOption.describe("Subtasks. Transforms and sinks run in those of their source.");
const replicas = z.int().min(1).max(MAX_REPLICAS).default(1).describe("Writers for each table in each subtask.");

/** The options that the runner handles for every plugin. */
export const COMMON_OPTIONS = {
  source: defineOptions({ ...output, parallelism }),
  transform: defineOptions({ ...input, ...output, parallelism }),
  sink: defineOptions({ ...input, parallelism, multi_table_sink_replica: replicas }),
} satisfies Record<PluginKind, z.ZodObject>;

type CommonOptions = Partial<z.output<typeof COMMON_OPTIONS.transform> & z.output<typeof COMMON_OPTIONS.sink>>;

/** A plugin's block with the common options taken out of `config`. */
export interface Stage extends PluginBlock {
  /** Absent when the common options are invalid. */
  readonly common?: {
    readonly inputs: readonly string[];
    readonly output?: string;
    readonly parallelism?: number;
    readonly replicas: number;
  };
  /** Where a common option is written, under either of its names. */
  readonly placeOf: Readonly<Record<"input" | "output" | "parallelism", Location>>;
}

export function readStage(block: PluginBlock, problems: Problems): Stage {
  const schema = COMMON_OPTIONS[block.kind];
  const isCommon = (key: string): boolean => Object.hasOwn(schema.shape, key);
  const { options } = checkBlock<CommonOptions>(schema, withEntries(block.config, isCommon), problems);
  const place = (key: string): Location => locate(block.config, [key]).at;
  return {
    ...block,
    config: withEntries(block.config, (key) => !isCommon(key)),
    common: options && {
      inputs: options.plugin_input ?? options.source_table_name ?? [],
      output: (options.plugin_output ?? options.result_table_name) || undefined,
      parallelism: options.parallelism,
      replicas: options.multi_table_sink_replica ?? 1,
    },
    placeOf: {
      input: place(options?.plugin_input ? "plugin_input" : "source_table_name"),
      output: place(options?.plugin_output ? "plugin_output" : "result_table_name"),
      parallelism: place("parallelism"),
    },
  };
}
