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
  constructor(
    private readonly given: VariableValues,
    private readonly environment: VariableValues,
  ) {}

  get names(): string[] {
    return Object.keys(this.given);
  }

  get(name: string): string | undefined {
    if (isTablePlaceholder(name)) return undefined;
    return [this.given, this.environment].find((values) => Object.hasOwn(values, name))?.[name];
  }

  /** Fills the variables into a quoted string. An unknown name stays as written, and values are not searched again. */
  expand(text: string): string {
    return text.replace(REFERENCE, (written, name: string, fallback?: string) =>
      isTablePlaceholder(name) ? written : (this.get(name.trim()) ?? fallback ?? written),
    );
  }
}
