import { closestMatch } from "@outfall/connector-api/options";
import type { Problems } from "../model/problem.ts";
import type { ConfigObject } from "./config.ts";

export const TABLE_PLACEHOLDERS = [
  "database_name",
  "schema_name",
  "table_name",
  "schema_full_name",
  "table_full_name",
  "primary_key",
  "unique_key",
  "field_names",
] as const;

export type TablePlaceholder = (typeof TABLE_PLACEHOLDERS)[number];

/** Finds `${name}` and `${name:default}` in a string. */
export const REFERENCE = /\$\{([^${}:]+)(?::([^{}]*))?\}/g;

export function isTablePlaceholder(name: string): name is TablePlaceholder {
  return (TABLE_PLACEHOLDERS as readonly string[]).includes(name);
}

export type VariableValues = Readonly<Record<string, string | undefined>>;

/** A job's variables. Values given with `-i` take priority over environment variables. */
export class Variables {
  /** The names that the job has asked for. */
  readonly asked = new Set<string>();

  constructor(
    private readonly given: VariableValues,
    private readonly environment: VariableValues,
  ) {}

  get names(): string[] {
    return Object.keys(this.given);
  }

  /** Reports each value from `-i` that was meant for the job, which would run with another value. */
  checkUsed(root: ConfigObject, problems: Problems): void {
    const unset = [...this.asked].filter((name) => this.get(name) === undefined);
    for (const [name, value = ""] of Object.entries(this.given)) {
      const shadow = root.entries.find(({ key }) => key === name);
      const isUnused = !this.asked.has(name);
      const meant = isUnused ? closestMatch(name, unset) : undefined;
      const swallowed = unset.find((other) => value.includes(`,${other}=`));
      if (shadow && isUnused) {
        const message = `The variable "${name}" is ignored, because this key takes priority.`;
        problems.error(shadow.at, message, `Remove the key, or give it the value "\${${name}:DEFAULT}".`);
      } else if (meant) problems.error(root.at, `The job has no variable "${name}".`, `Did you mean "${meant}"?`);
      else if (swallowed)
        problems.error(
          root.at,
          `The value of "${name}" seems to set "${swallowed}" too.`,
          "Give each variable its own -i.",
        );
    }
  }

  get(name: string): string | undefined {
    if (isTablePlaceholder(name)) return undefined;
    this.asked.add(name);
    return [this.given, this.environment].find((values) => Object.hasOwn(values, name))?.[name];
  }

  /** Fills the variables into a quoted string. An unknown name stays as written, and values are not searched again. */
  expand(written: string): { text: string; unset?: string } {
    let unset: string | undefined;
    const text = written.replace(REFERENCE, (reference, name: string, fallback?: string) => {
      if (isTablePlaceholder(name)) return reference;
      const value = this.get(name.trim()) ?? fallback;
      if (value === undefined) unset ??= name.trim();
      return value ?? reference;
    });
    return unset === undefined ? { text } : { text, unset };
  }
}

export function howToDefine(name: string): string {
  return `Pass it with -i ${name}=VALUE or in the environment, or give a default: "\${${name}:VALUE}".`;
}
