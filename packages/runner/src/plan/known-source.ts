import type { KnownSource, Table, z } from "@outfall/connector-api";

export function knownSource(source: { plugin: { options: unknown }; options: unknown }, table: Table): KnownSource {
  return {
    table,
    optionsOf: <Options>(declared: z.ZodType<Options>) =>
      declared === source.plugin.options ? (source.options as Options) : undefined,
  };
}
