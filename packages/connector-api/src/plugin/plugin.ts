import type { Engine } from "./engine.ts";
import type { Listener } from "./listener.ts";
import type { Sink } from "./sink.ts";
import type { Source } from "./source.ts";
import type { Transform } from "./transform.ts";

/** The sections of a job. */
export const PLUGIN_KINDS = ["source", "transform", "sink"] as const;
export type PluginKind = (typeof PLUGIN_KINDS)[number];

/** Any plugin, whatever its options, splits and commit infos are. */
export type Plugin = Source<unknown, unknown, unknown> | Transform | Sink<unknown, unknown, unknown, unknown>;

/** All that a package can provide. */
export const PROVIDED_KINDS = [...PLUGIN_KINDS, "listener", "engine"] as const;
export type ProvidedKind = (typeof PROVIDED_KINDS)[number];
export type Provided = Plugin | Listener | Engine;
