import { isRecord, PLUGIN_KINDS, type Plugin, type PluginKind, type tableOption, type z } from "@outfall/connector-api";
import type { envOptions } from "../plan/env.ts";
import { sameName } from "../plan/registry.ts";
import type { COMMON_OPTIONS } from "../plan/stage.ts";
import type { Location } from "../problem.ts";
import type { Config, ConfigObject } from "../resolve/config.ts";
import type { Job } from "../resolve/job.ts";
import { iterableSource } from "./iterable-source.ts";

type CommonOptions<Kind extends PluginKind> = z.input<(typeof COMMON_OPTIONS)[Kind]>;
type OneOrMore<T> = T | readonly T[];

/** A plugin with its options, from `use`. */
export interface Block<Kind extends PluginKind> {
  readonly plugin: { readonly kind: Kind; readonly name: string };
  readonly options: unknown;
}

/** The application's own rows, as objects or as arrays in the schema's order. They are read once. */
export interface RowsSource {
  readonly rows: AsyncIterable<object> | Iterable<object>;
  readonly schema: z.input<typeof tableOption>;
  readonly plugin_output?: string;
}

/** A job as objects. Its text is taken as it is: only table placeholders are filled in. */
export interface JobDefinition {
  readonly env?: z.input<typeof envOptions>;
  readonly source: OneOrMore<Block<"source"> | RowsSource>;
  readonly transform?: OneOrMore<Block<"transform">>;
  readonly sink: OneOrMore<Block<"sink">>;
}

/** Pairs a plugin with its options, whose names and types the compiler checks. */
export function use<Kind extends PluginKind, Written>(
  plugin: { readonly kind: Kind; readonly name: string; readonly options: z.ZodType<unknown, Written> },
  options: NoInfer<Written & CommonOptions<Kind>>,
): Block<Kind> {
  return { plugin, options };
}

export interface DefinedJob {
  readonly job: Job;
  readonly plugins: readonly Plugin[];
  /** False when rows come from an iterable, which a restart or a resume could not read again. */
  readonly isReplayable: boolean;
}

/** Throws `TypeError` for what the compiler would have refused. */
export function defineJob(definition: JobDefinition, file: string): DefinedJob {
  const given = PLUGIN_KINDS.flatMap((kind) => {
    const blocks = [definition[kind] ?? []].flat();
    if (blocks.length === 0 && kind !== "transform") throw new TypeError(`The job has no ${kind}.`);
    return blocks.map((block) => ({ kind, block }));
  });
  const isReplayable = given.every(({ block }) => !("rows" in block));
  const plugins: Plugin[] = [];
  const blocks = given.map(({ kind, block }, index) => {
    const { plugin, options } = "rows" in block ? blockOfRows(block, index) : block;
    if (plugin?.kind !== kind)
      throw new TypeError(`Block ${index + 1} is no ${kind}. Write it as use(plugin, options).`);
    if (plugins.some((other) => other !== plugin && other.kind === kind && sameName(other.name, plugin.name))) {
      throw new TypeError(`Two different ${kind}s are named ${plugin.name}.`);
    }
    plugins.push(plugin as Plugin);
    const at = placeOf(`block ${index + 1}`);
    return { kind, name: plugin.name, config: toConfig(options ?? {}, at) as ConfigObject, at };
  });
  // A stop would end a streaming job as a success, with rows taken from the iterable and never written.
  const env = { ...definition.env, ...(isReplayable ? {} : { "job.mode": "BATCH", "job.retry.times": 0 }) };
  return { job: { file, env: toConfig(env, placeOf("env")) as ConfigObject, blocks }, plugins, isReplayable };
}

function blockOfRows({ rows, ...options }: RowsSource, index: number): Block<"source"> {
  return { plugin: iterableSource(index === 0 ? "Rows" : `Rows${index + 1}`, rows), options };
}

function placeOf(name: string): Location {
  return { file: name, line: 0, column: 0 };
}

function toConfig(value: unknown, at: Location): Config {
  if (value === null || value === undefined) return { type: "null", text: "null", at };
  if (typeof value === "string") return { type: "string", text: value, at };
  if (typeof value === "boolean") return { type: "boolean", text: String(value), at };
  if (typeof value === "number" || typeof value === "bigint") return { type: "number", text: String(value), at };
  if (Array.isArray(value)) return { type: "list", items: value.map((item) => toConfig(item, at)), at };
  if (!isRecord(value) || ![null, Object.prototype].includes(Object.getPrototypeOf(value))) {
    throw new TypeError(`An option in ${at.file} is not text, a number, a boolean, an array or a plain object.`);
  }
  const entries = Object.entries(value).map(([key, item]) => ({ key, value: toConfig(item, at), at }));
  return { type: "object", entries, at };
}
