import { PLUGIN_KINDS, type PluginKind } from "@outfall/connector-api/host";
import { closestMatch } from "@outfall/connector-api/options";
import type { Location, Problems } from "../model/problem.ts";
import { type Config, type ConfigObject, withEntries } from "./config.ts";
import type { Expression, FieldExpression, ObjectExpression } from "./hocon/syntax.ts";
import { resolveConfig } from "./resolver.ts";
import { isTablePlaceholder, type Variables } from "./variables.ts";

const SECTIONS: readonly string[] = ["env", ...PLUGIN_KINDS];
export const PLUGIN_NAME = "plugin_name";

/** A job after substitution. No plugin has been loaded yet. */
export interface Job {
  readonly file: string;
  readonly env: ConfigObject;
  /** Sources, then transforms, then sinks, each in file order. */
  readonly blocks: readonly PluginBlock[];
}

export interface PluginBlock {
  readonly kind: PluginKind;
  readonly name: string;
  readonly config: ConfigObject;
  readonly at: Location;
}

export function resolveJob(
  syntax: ObjectExpression,
  variables: Variables,
  problems: Problems,
  needsSink: boolean,
): Job {
  const root = resolveConfig({ ...syntax, fields: withSectionsAsLists(syntax.fields) }, variables, problems);
  const section = (name: string): Config | undefined => root.entries.find(({ key }) => key === name)?.value;

  for (const name of variables.names.filter(isTablePlaceholder)) {
    const message = `The variable "${name}" is ignored, because that name is a table placeholder.`;
    problems.warn(root.at, message, "Give the variable another name.");
  }
  variables.checkUsed(root, problems);
  // Other top-level keys are allowed: they hold values for substitutions.
  for (const { key, value, at } of root.entries) {
    const meant = closestMatch(key, SECTIONS);
    if (meant === undefined || section(meant) || "text" in value) continue;
    problems.error(
      at,
      `"${key}" is not a section, so it would not run.`,
      `Did you mean "${meant}"? If not, rename it.`,
    );
  }

  const blocks = PLUGIN_KINDS.flatMap((kind) => {
    const list = section(kind);
    const isRequired = kind === "source" || (kind === "sink" && needsSink);
    if (isRequired && (!list || (list.type === "list" && list.items.length === 0))) {
      problems.error(list?.at ?? root.at, `The job has no ${kind}.`, `Add ${kind} { PluginName { ... } }.`);
    }
    return list ? readBlocks(kind, list, problems) : [];
  });
  const env = section("env");
  if (env && env.type !== "object") problems.error(env.at, '"env" must be a block.', "Write env { key = value }.");
  return {
    file: root.at.file,
    env: env?.type === "object" ? env : { type: "object", entries: [], at: root.at },
    blocks,
  };
}

/** Rewrites `source { A {} A {} }` into the JSON form before keys are merged, so that repeated names stay apart. */
function withSectionsAsLists(fields: readonly FieldExpression[]): FieldExpression[] {
  const result: FieldExpression[] = [];
  const sections = new Map<string, Expression[]>();
  for (const field of fields) {
    const key = SECTIONS.includes(field.key.toLowerCase()) ? field.key.toLowerCase() : field.key;
    if (key === "env" || !SECTIONS.includes(key)) {
      result.push({ ...field, key });
      continue;
    }
    // A repeated section adds to the first one.
    const parts = sections.get(key) ?? [];
    if (parts.length === 0) result.push({ key, value: { type: "concatenation", parts, at: field.at }, at: field.at });
    sections.set(key, parts);
    const { value } = field;
    if (field.appends) parts.push({ type: "list", items: [value], at: field.at });
    else if (value.type === "object") parts.push({ type: "list", items: value.fields.map(asNamedBlock), at: field.at });
    else parts.push(value);
  }
  return result;
}

function asNamedBlock({ key, value, at }: FieldExpression): Expression {
  // Anything else is refused by `readBlocks`, with a better message than a failed join would give.
  if (value.type === "list" || "text" in value) return { ...value, at };
  const name: FieldExpression = { key: PLUGIN_NAME, value: { type: "string", text: key, at }, at };
  return { type: "concatenation", parts: [{ type: "object", fields: [name], at }, value], at };
}

function readBlocks(kind: PluginKind, section: Config, problems: Problems): PluginBlock[] {
  return (section.type === "list" ? section.items : [section]).flatMap((item) => {
    const name = item.type === "object" ? item.entries.find(({ key }) => key === PLUGIN_NAME)?.value : undefined;
    if (item.type === "object" && name?.type === "string") {
      return { kind, name: name.text, config: withEntries(item, (key) => key !== PLUGIN_NAME), at: item.at };
    }
    if (item.type !== "unresolved" && name?.type !== "unresolved") {
      const suggestion = `Write ${kind} { PluginName { options } }, or a list of blocks that each have a ${PLUGIN_NAME}.`;
      problems.error(item.at, `This is not the block of a ${kind} plugin.`, suggestion);
    }
    return [];
  });
}

/** Plugin names ignore letter case. */
export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** Replaces the job's sinks with one that has no options, and reads the same streams as the first of them. */
export function withOnlySink(job: Job, name: string): Job {
  const first = job.blocks.find(({ kind }) => kind === "sink");
  const at = first?.at ?? { file: job.file, line: 0, column: 0 };
  const entries =
    first?.config.entries.filter(({ key }) => key === "plugin_input" || key === "source_table_name") ?? [];
  const sink: PluginBlock = { kind: "sink", name, config: { type: "object", entries, at }, at };
  return { ...job, blocks: [...job.blocks.filter(({ kind }) => kind !== "sink"), sink] };
}
