import type { PluginKind } from "@outfall/connector-api/host";
import { parseOptions } from "@outfall/connector-api/options";
import { toPlain } from "../config/config.ts";
import type { PluginUse } from "./plan.ts";
import type { PluginOf, Registry } from "./registry.ts";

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
