import { isDeepStrictEqual } from "node:util";
import type { OptionProblem, SchemaContext } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import type { Session } from "../cluster/session.ts";
import { ifRefused } from "../protocol/errors.ts";
import { createIndex, createTable, createType, createView } from "./create-text.ts";
import {
  type IndexDefinition,
  readIndexes,
  readOptionNames,
  readTableDefinition,
  readTypes,
  type TableDefinition,
  type TypeDefinition,
  type ViewDefinition,
} from "./definitions.ts";
import { harmlessDifferences, structuralDifferences, typeDifferences } from "./differences.ts";

const NEVER_ALTERS = "Outfall never alters or drops what exists.";

/** Compares the wanted objects with those in the target's keyspace. Each method returns the statements for what is missing. */
export class SchemaPlanner {
  /** The differences with which the target cannot hold an exact copy. */
  readonly conflicts: OptionProblem[] = [];

  constructor(
    private readonly target: Session,
    private readonly context: Pick<SchemaContext, "warn">,
  ) {}

  async types(wanted: readonly TypeDefinition[]): Promise<string[]> {
    const existing = await readTypes(this.target);
    return wanted.flatMap((type) => {
      const found = existing.find(({ name }) => name === type.name);
      if (!found) return createType(this.target.keyspace, type);
      this.addConflicts("type", type, typeDifferences(type, found));
      return [];
    });
  }

  async table(wanted: TableDefinition): Promise<string[]> {
    if (await this.compareIfExists("table", wanted)) return [];
    if (wanted.columns.some(({ mask }) => mask)) await this.requireEnabled("dynamic_data_masking_enabled", wanted);
    return [createTable(this.target.keyspace, await this.withKnownOptions(wanted))];
  }

  async indexes(wanted: readonly IndexDefinition[]): Promise<string[]> {
    const existing = wanted.length > 0 ? await readIndexes(this.target) : [];
    const statements: string[] = [];
    for (const index of wanted) {
      const { name, table, options } = index;
      if (existing.some((found) => found.table === table && isDeepStrictEqual(found.options, options))) continue;
      if (existing.some((found) => found.name === name)) {
        this.warn(`The index ${this.nameOf(index)} has another definition than the source's.`, NEVER_ALTERS);
        continue;
      }
      if (options.class_name?.endsWith("SASIIndex")) await this.requireEnabled("sasi_indexes_enabled", index);
      statements.push(createIndex(this.target.keyspace, index));
    }
    return statements;
  }

  async views(wanted: readonly ViewDefinition[]): Promise<string[]> {
    const statements: string[] = [];
    for (const view of wanted) {
      if (await this.compareIfExists("view", view)) continue;
      await this.requireEnabled("materialized_views_enabled", view);
      statements.push(createView(this.target.keyspace, await this.withKnownOptions(view)));
    }
    return statements;
  }

  private async compareIfExists(kind: string, wanted: TableDefinition): Promise<boolean> {
    const found = await readTableDefinition(this.target, wanted.name);
    if (!found) return false;
    this.addConflicts(kind, wanted, structuralDifferences(wanted, found));
    for (const difference of harmlessDifferences(wanted, found)) {
      this.warn(`The ${kind} ${this.nameOf(wanted)} ${difference}.`, `${NEVER_ALTERS} The rows can still be copied.`);
    }
    return true;
  }

  private async withKnownOptions<Definition extends TableDefinition>(wanted: Definition): Promise<Definition> {
    const known = await readOptionNames(this.target);
    const options = Object.entries(wanted.options).filter(([name]) => {
      if (!known.includes(name)) {
        this.warn(`The target's server has no table option "${name}".`, "The tables are created without it.");
      }
      return known.includes(name);
    });
    return { ...wanted, options: Object.fromEntries(options) };
  }

  /** These features are off by default. The CREATE would fail only after all rows were copied. */
  private async requireEnabled(setting: string, object: { name: string }): Promise<void> {
    const query = `SELECT value FROM system_views.settings WHERE name = '${setting}'`;
    const result = await this.target.client.execute(query).catch(ifRefused(() => undefined));
    if (result?.first()?.value !== "false") return;
    throw optionError(
      "schema_save_mode",
      `${this.nameOf(object)} cannot be created, because the target's cassandra.yaml has ${setting}: false.`,
      `Change that setting. Or leave it out with --exclude ${object.name}, or with "exclude_tables" in a job file.`,
    );
  }

  private addConflicts(kind: string, object: { name: string }, differences: readonly string[]): void {
    for (const difference of differences) {
      const message = `The ${kind} ${this.nameOf(object)} ${difference}.`;
      this.conflicts.push({
        path: ["table"],
        message,
        suggestion: `${NEVER_ALTERS} Alter or drop the ${kind} yourself.`,
      });
    }
  }

  private warn(message: string, suggestion: string): void {
    this.context.warn({ path: ["table"], message, suggestion });
  }

  private nameOf({ name }: { name: string }): string {
    return `${this.target.keyspace}.${name}`;
  }
}
