import { type PluginKind, parseOptions } from "@outfall/connector-api";
import type { PluginUse } from "../plan/plan.ts";
import type { PluginOf, Registry } from "../plan/registry.ts";
import { toPlain } from "../resolve/config.ts";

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
