import { isRecord } from "../data/json.ts";
import { formatPath, type OptionPath, type OptionProblem } from "../errors/option-problem.ts";
import { closestMatch } from "../text/suggest.ts";
import { coerce } from "./coerce.ts";
import type { OptionSchema } from "./define.ts";

export interface Findings {
  readonly errors: OptionProblem[];
  readonly warnings: OptionProblem[];
  /** The values of secret options. */
  readonly secrets: string[];
}

type Properties = Readonly<Record<string, OptionSchema>>;

/** Rewrites what the user wrote into the form that the schema declares, and notes unknown, missing and clashing keys. */
export function normalize(written: unknown, schema: OptionSchema, path: OptionPath, findings: Findings): unknown {
  const value = coerce(written, schema);
  if (schema.secret && typeof value === "string") findings.secrets.push(value);
  if (schema.secretPart && typeof value === "string") {
    findings.secrets.push(...(value.match(new RegExp(schema.secretPart, "g")) ?? []));
  }
  const { items, properties } = schema;
  if (items && Array.isArray(value)) {
    return value.map((item, index) => normalize(item, items, [...path, index], findings));
  }
  if (!isRecord(value)) return value;
  if (!properties) {
    const { additionalProperties: inner } = schema;
    if (typeof inner !== "object" || inner.type !== "string" || inner.enum) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, text]) => [key, normalize(text, inner, [...path, key], findings)]),
    );
  }

  const block: Record<string, unknown> = Object.create(null);
  for (const [key, option] of flatten(value, properties)) {
    const declared = Object.hasOwn(properties, key) ? properties[key] : undefined;
    if (declared) block[key] = normalize(option, declared, [...path, key], findings);
    else if (schema.additionalProperties) block[key] = option;
    else findings.warnings.push(unknownOption(path, key, properties));
  }
  findings.errors.push(...brokenRules(block, schema, path));
  return block;
}

/** Turns `log { print { data = x } }` into `log.print.data`, and drops nulls, which mean "not set". */
function* flatten(block: Record<string, unknown>, properties: Properties, prefix = ""): Generator<[string, unknown]> {
  for (const [name, value] of Object.entries(block)) {
    const key = prefix + name;
    const isPrefix = !Object.hasOwn(properties, key) && Object.keys(properties).some((k) => k.startsWith(`${key}.`));
    if (isPrefix && isRecord(value)) yield* flatten(value, properties, `${key}.`);
    else if (value !== null && value !== undefined) yield [key, value];
  }
}

function unknownOption(path: OptionPath, key: string, properties: Properties): OptionProblem {
  const match = closestMatch(key, Object.keys(properties));
  return {
    path: [...path, key],
    message: `Unknown option "${formatPath([...path, key])}".`,
    suggestion: match === undefined ? "Remove it: it has no effect." : `Did you mean "${match}"?`,
  };
}

/** Finds missing required options, and violations of the `bundled` and `exclusive` rules. */
export function* brokenRules(
  block: Record<string, unknown>,
  schema: OptionSchema,
  path: OptionPath,
): Generator<OptionProblem> {
  const isSet = (key: string): boolean => block[key] !== undefined && block[key] !== "";
  const quote = (keys: readonly string[], word: string): string => keys.map((key) => `"${key}"`).join(` ${word} `);

  for (const key of schema.required ?? []) {
    if (block[key] !== undefined) continue;
    const suggestion = `Add it. ${schema.properties?.[key]?.description ?? ""}`.trim();
    yield { path: [...path, key], message: `Option "${formatPath([...path, key])}" is required.`, suggestion };
  }
  for (const group of schema.bundled ?? []) {
    const given = group.find(isSet);
    const missing = group.filter((key) => !isSet(key));
    if (given === undefined || missing.length === 0) continue;
    const suggestion = `Set ${quote(missing, "and")} too, or remove "${given}".`;
    yield { path: [...path, given], message: `Options ${quote(group, "and")} go together.`, suggestion };
  }
  for (const group of schema.exclusive ?? []) {
    const given = group.filter(isSet);
    if (given.length === 0) {
      yield { path, message: `Option ${quote(group, "or")} is required.`, suggestion: "Add one of them." };
    } else if (given[1] !== undefined) {
      const message = `Options ${quote(given, "and")} exclude each other.`;
      yield { path: [...path, given[1]], message, suggestion: "Keep one of them." };
    }
  }
}
