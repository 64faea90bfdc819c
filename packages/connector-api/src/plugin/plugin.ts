import type { Sink } from "./sink.ts";
import type { Source } from "./source.ts";
import type { Transform } from "./transform.ts";

export const PLUGIN_KINDS = ["source", "transform", "sink"] as const;
export type PluginKind = (typeof PLUGIN_KINDS)[number];

/** Any plugin, whatever its options, splits and commit infos are. */
export type Plugin = Source<unknown, unknown, unknown> | Transform | Sink<unknown, unknown, unknown, unknown>;
