import { type Context, type PluginKind, parseOptions } from "@outfall/connector-api";
import type { PluginUse } from "../plan/plan.ts";
import type { PluginOf, Registry } from "../plan/registry.ts";
import { toPlain } from "../resolve/config.ts";

/** What a task needs from wherever it runs. */
export interface TaskHost extends Context {
  readonly runId: string;
  readonly registry: Registry;
  print(targetId: number, text: string): Promise<void>;
  emit(event: TaskEvent): void;
}

/** Plain JSON, like the task itself. */
export type TaskEvent =
  | { readonly type: "read" | "filtered" | "sent"; readonly rows: number }
  | { readonly type: "prepared"; readonly targetId: number; readonly rows: number; readonly commitInfo: unknown };

/** Loads a plugin with its options, which planning has found valid. */
export async function instantiate<Kind extends PluginKind>(
  { plugin: ref, config }: PluginUse<Kind>,
  registry: Registry,
): Promise<{ plugin: PluginOf<Kind>; options: unknown }> {
  const plugin = await registry.load(ref);
  const { options, errors } = parseOptions(plugin.options, toPlain(config));
  if (errors[0]) throw new Error(`The options were valid when the job was planned, but now: ${errors[0].message}`);
  return { plugin, options };
}
