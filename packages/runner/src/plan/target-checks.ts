// Checks that compare what a sink has declared with its input, and with the rest of the job.

import type { DataType, Identity, Table } from "@outfall/connector-api";
import { tableId } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import type { Stage } from "../config/stage.ts";
import { marksAgree } from "../model/checkpoint.ts";
import type { Problems } from "../model/problem.ts";
import { instantiate } from "./instantiate.ts";
import type { Outline } from "./outline.ts";
import type { Plan, Target } from "./plan.ts";
import type { PluginCalls } from "./plugin-calls.ts";
import type { Registry } from "./registry.ts";
import { isUnsafeToReplay, replayAdvice } from "./replay.ts";

type Blocks = NonNullable<Plan["identities"]>;

const NUMBERS = ["tinyint", "smallint", "int", "bigint", "float", "double", "decimal"];
const MERGE_ROWS = `to let the last such row win, ${howToSet("sink", "merge_rows", true)}.`;

export const KEEP_EXISTING_ROWS = `Empty the target. To keep its rows as they are, ${howToSet("sink", "keep_existing_rows", true)}.`;

/** A sink's input for one table. */
export interface SinkInput {
  readonly table: Table;
  /** The last form of the table that had a primary key. A later step may have dropped a column of that key. */
  readonly keyed?: Table;
}

/** Reports each way in which a sink's contract does not fit its input. */
export function checkContract(
  { name, at, common }: Stage,
  target: Target,
  input: SinkInput,
  { purpose }: Outline,
  problems: Problems,
): void {
  const { contract, table } = target;
  if (contract.primaryKey === "required" && !table.primaryKey) {
    const message = `The sink ${name} needs a primary key, and the table ${tableId(table) || "it reads"} has none.`;
    problems.error(at, message, "Add primaryKey { columnNames = [...] } to the source's schema.");
  }
  if (purpose === "distribute" && (isUnsafeToReplay(target) || contract.holdsTransaction)) {
    const message = `The sink ${name} is not safe to replay here, and a task may be run twice.`;
    const advice = ["Choose a mode of the sink that is, or run the job locally.", ...replayAdvice(target)];
    problems.error(at, message, advice.join(" "));
  }
  const { key, keyTypes = [], sharedColumn: shared, unwrittenColumns = [] } = contract;
  if (unwrittenColumns.length > 0 && !common?.choices.ignore_extra_columns) {
    const message = `The target has no column "${unwrittenColumns.join('", "')}", so those values would be left out.`;
    const advice = `Add what is missing to the target. To leave the values out, ${howToSet("sink", "ignore_extra_columns", true)}.`;
    problems.error(at, message, advice);
  }
  if (purpose === "verify" || common?.choices.merge_rows) return;
  const cause = key && (whyRowsMerge(input, key) ?? whyKeysMerge(table, key, keyTypes));
  const causeOfSharing = shared && whyRowsMerge(input, shared.key);
  if (cause) {
    const message = `Rows would be lost: ${cause}, and the target keeps only one row for each (${key.join(", ")}).`;
    problems.error(at, message, `Use a target whose key tells all rows apart. Or, ${MERGE_ROWS}`);
  } else if (causeOfSharing) {
    const message = `Values could be lost: ${causeOfSharing}, and the target keeps only one "${shared.name}" for each (${shared.key.join(", ")}).`;
    problems.error(at, message, `Use an ordinary column. Or, ${MERGE_ROWS}`);
  }
}

/** Why two rows of the input can have the same values in the target's key, as a clause. */
function whyRowsMerge({ table, keyed = table }: SinkInput, targetKey: readonly string[]): string | undefined {
  const { repeatedKey } = keyed;
  if (repeatedKey && targetKey.every((name) => repeatedKey.includes(name))) {
    return `the source has several rows with the same (${repeatedKey.join(", ")})`;
  }
  const isCovered = (key: readonly string[]): boolean => key.every((name) => targetKey.includes(name));
  const uniqueKeys = (keyed.constraintKeys ?? []).filter(({ type }) => type === "UNIQUE_KEY");
  if (uniqueKeys.some(({ columns }) => isCovered(columns.map(({ name }) => name)))) return undefined;
  // Nothing is known of a column that a transform has computed. It is usually meant as the new key.
  const isComputed = targetKey.some((name) => !keyed.columns.some((column) => column.name === name));
  const key = keyed.primaryKey?.columns;
  return key && !isComputed && !isCovered(key) ? `the source's key is (${key.join(", ")})` : undefined;
}

/** Why two values of one column of the input's key can be equal in the target's type, as a clause. */
function whyKeysMerge(
  { columns, primaryKey }: Table,
  key: readonly string[],
  types: readonly DataType[],
): string | undefined {
  for (const { name, type } of columns.filter(({ name }) => primaryKey?.columns.includes(name))) {
    const stored = types[key.indexOf(name)]?.kind ?? type.kind;
    if (type.kind === "string" && NUMBERS.includes(stored))
      return `the key "${name}" is text, the texts 007 and 7 are the same number`;
    if (stored !== type.kind && ["float", "double"].includes(stored) && ["double", "decimal"].includes(type.kind))
      return `two values of the key "${name}" can be rounded to the same ${stored}`;
  }
  return undefined;
}

/** Two tables can have equal keys, so their rows would replace each other in one target. */
export function refuseMergedTables(
  blocks: Blocks,
  targets: readonly Target[],
  stages: readonly Stage[],
  problems: Problems,
): void {
  const firstTables = new Map<string, string>();
  for (const { id, block, table, contract, config } of targets) {
    const [identity] = blocks.find(({ targetId }) => targetId === id)?.identities ?? [];
    if (!identity || !contract.key || !table.primaryKey || stages[block]?.common?.choices.merge_rows) continue;
    if (contract.key.some((name) => !table.primaryKey?.columns.includes(name))) continue;
    const place = `${block} ${identity.name}`;
    const first = firstTables.get(place) ?? tableId(table);
    firstTables.set(place, first);
    if (first === tableId(table)) continue;
    const message = `Rows could be lost: ${first} and ${tableId(table)} both go to "${identity.name}", and may have equal keys.`;
    problems.error(config.at, message, `Give each table its own target, with \${table_name}. Or, ${MERGE_ROWS}`);
    return;
  }
}

/** Whether the target has rows that this run will not remove. Nothing is returned if the sink cannot tell. */
export async function hasOldRows(target: Target, calls: PluginCalls, registry: Registry): Promise<boolean | undefined> {
  const { schema, table } = target;
  if (schema?.isTargetMissing || schema?.emptied?.length) return false;
  const { plugin, options } = await instantiate(target, registry);
  return calls.call(target, (context) => plugin.hasRows?.(options, { ...context, table }));
}

export function findInput(blocks: Blocks, identities: readonly Identity[] = []): Identity | undefined {
  const inputs = blocks.flatMap((block) => (block.targetId ? [] : block.identities));
  return identities.find(({ name, marks }) =>
    inputs.some((input) => input.name === name && marksAgree(input.marks, marks)),
  );
}

export function refuseEmptiedInputs(blocks: Blocks, targets: readonly Target[], problems: Problems): void {
  for (const { schema, config } of targets) {
    const lost = findInput(blocks, schema?.emptied);
    if (lost)
      problems.error(config.at, `The job would empty "${lost.name}" before it reads it.`, "Write to another table.");
  }
}

/** Filling a column of a table from another column is a common job, so reading and writing one table is allowed. */
export function warnOfSameTarget(blocks: Blocks, problems: Problems, isMigration = false): void {
  for (const { targetId, identities, use } of blocks) {
    const shared = targetId && findInput(blocks, identities);
    if (!shared) continue;
    if (isMigration) {
      problems.error(use.config.at, "The source and the target are the same.", "Name another cluster or keyspace.");
      return;
    }
    const message = `The job reads and writes "${shared.name}", so it may read rows that it has added.`;
    problems.warn(use.config.at, message, "Write each row under the key that it has.");
  }
}
