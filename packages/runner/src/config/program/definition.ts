import type { z } from "@outfall/connector-api";
import { PLUGIN_KINDS, type Plugin, type PluginKind } from "@outfall/connector-api/host";
import { isRecord } from "@outfall/connector-api/values";
import type { Location } from "../../model/problem.ts";
import type { Config, ConfigObject } from "../config.ts";
import type { envOptions } from "../env.ts";
import { type Job, sameName } from "../job.ts";
import type { COMMON_OPTIONS } from "../stage.ts";
import { type FunctionTransform, functionTransform, type RowFunction } from "./function-transform.ts";
import { iterableSource } from "./iterable-source.ts";
import type { AnyRow, DeepReadonly, RowOf, Schema } from "./row-type.ts";

type CommonOptions<Kind extends PluginKind> = z.input<(typeof COMMON_OPTIONS)[Kind]>;
type OneOrMore<T> = T | readonly T[];

/** A plugin with its options, from `use`. */
export interface Block<Kind extends PluginKind, Declared = unknown> {
  readonly plugin: { readonly kind: Kind; readonly name: string };
  readonly options: unknown;
  /** Never set. It carries the type of the block's `schema` option, from which the row type follows. */
  readonly schemaType?: Declared;
}

/** The application's own rows, as objects or as arrays in the schema's order. They are read once. */
export interface RowsSource<Declared extends Schema = Schema> {
  readonly rows: AsyncIterable<object> | Iterable<object>;
  readonly schema: Declared;
  readonly plugin_output?: string;
}

export type SourceBlock<Declared extends Schema> = Block<"source", Declared> | RowsSource<Declared>;
type TransformBlock<Row = AnyRow> = Block<"transform"> | RowFunction<Row> | FunctionTransform<Row>;

/** A job as objects. Variables are not substituted in its text, but table placeholders are. */
export interface JobDefinition<Declared extends Schema = Schema> {
  readonly env?: z.input<typeof envOptions>;
  readonly source: SourceBlock<Declared> | OneOrMore<Block<"source"> | RowsSource>;
  /** In a list, a function's row is untyped, because an earlier transform may have changed the columns. */
  readonly transform?: TransformBlock<RowOf<NoInfer<Declared>>> | readonly TransformBlock[];
  readonly sink: OneOrMore<Block<"sink">>;
}

/** The type of a plugin's `schema` option, or `never` if the plugin has no such option. */
type SchemaOption<Written> = unknown extends Written
  ? unknown
  : "schema" extends keyof Written
    ? DeepReadonly<Written["schema"]>
    : never;

/** Rows are untyped if the option is absent, or means something else, such as the name of a database schema. */
type AsSchema<Declared> = [Declared] extends [never] ? Schema : Declared extends Schema ? Declared : Schema;

/** Pairs a plugin with its options. The compiler checks the options' names and types. */
export function use<
  Kind extends PluginKind,
  Written,
  const Declared extends SchemaOption<Written> = SchemaOption<Written>,
>(
  plugin: { readonly kind: Kind; readonly name: string; readonly options: z.ZodType<unknown, Written> },
  options: NoInfer<Written & CommonOptions<Kind>> & { schema?: Declared },
): Block<Kind, AsSchema<Declared>> {
  return { plugin, options };
}

export interface DefinedJob {
  readonly job: Job;
  readonly plugins: readonly Plugin[];
  /** False when rows come from an iterable, which a restart or a resume could not read again. */
  readonly isReplayable: boolean;
}

/** Throws `TypeError` for mistakes that TypeScript would have caught, for callers in JavaScript. */
export function defineJob(definition: Partial<JobDefinition>, file: string, needsSink: boolean): DefinedJob {
  const given = PLUGIN_KINDS.flatMap((kind) => {
    const blocks = [definition[kind] ?? []].flat();
    const isRequired = kind === "source" || (kind === "sink" && needsSink);
    if (blocks.length === 0 && isRequired) throw new TypeError(`The job has no ${kind}.`);
    return blocks.map((block) => ({ kind, block: typeof block === "function" ? { map: block } : block }));
  });
  const isReplayable = given.every(({ block }) => !("rows" in block));
  const plugins: Plugin[] = [];
  const blocks = given.map(({ kind, block }, index) => {
    const { plugin, options } =
      "rows" in block ? blockOfRows(block, index) : "map" in block ? blockOfFunction(block, index) : block;
    if (plugin?.kind !== kind)
      throw new TypeError(`Block ${index + 1} is not a ${kind}. Write it as use(plugin, options).`);
    if (plugins.some((other) => other !== plugin && other.kind === kind && sameName(other.name, plugin.name))) {
      throw new TypeError(`Two different ${kind}s are named ${plugin.name}.`);
    }
    plugins.push(plugin as Plugin);
    const at = placeOf(`block ${index + 1}`);
    return { kind, name: plugin.name, config: toConfig(options ?? {}, at) as ConfigObject, at };
  });
  // An iterable runs as a batch job. A stopped streaming job would succeed with rows taken but never written.
  const env = { ...definition.env, ...(isReplayable ? {} : { "job.mode": "BATCH", "job.retry.times": 0 }) };
  return { job: { file, env: toConfig(env, placeOf("env")) as ConfigObject, blocks }, plugins, isReplayable };
}

function blockOfRows({ rows, ...options }: RowsSource, index: number): Block<"source"> {
  return { plugin: iterableSource(index === 0 ? "Rows" : `Rows${index + 1}`, rows), options };
}

function blockOfFunction({ map, ...options }: FunctionTransform, index: number): Block<"transform"> {
  if (typeof map !== "function") throw new TypeError(`The "map" of block ${index + 1} is not a function.`);
  return { plugin: functionTransform(`Function${index + 1}`, map), options };
}

export function placeOf(name: string): Location {
  return { file: name, line: 0, column: 0 };
}

export function toConfig(value: unknown, at: Location): Config {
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
