import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import {
  type Awaitable,
  type Row,
  type Source,
  type SourceEvent,
  type SourcePlan,
  type Split,
  type Table,
  tableId,
} from "@outfall/connector-api";
import type { Check } from "../check.ts";
import { optionChecks } from "../option-checks.ts";
import { type Configured, configure, planning, QUIET } from "../plugin-use.ts";
import { readInJob } from "./job.ts";
import { hasForm } from "./value-form.ts";

export interface SourceFixture {
  /** Makes an input that ends, and is large enough to take several events. Called once. */
  createInput(): Awaitable<TestInput>;
}

export interface TestInput {
  /** The source's block, as a job file would give it. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The expected rows in any order, or only their number if they are random. */
  readonly rows: readonly Row[] | number;
}

type AnySource = Source<unknown, unknown, unknown>;
type Event = SourceEvent<unknown>;

export function sourceChecks<O, D, P>(given: Source<O, D, P>, fixture: SourceFixture): Check[] {
  const source = given as AnySource;
  let created: Promise<TestInput> | undefined;
  const input = (): Promise<TestInput> => {
    created ??= Promise.resolve(fixture.createInput());
    return created;
  };
  const check = (name: string, steps: (reading: Reading, input: TestInput) => Promise<void>): Check => ({
    name,
    run: async () => steps(new Reading(source, configure(source.options, (await input()).options)), await input()),
  });
  return [
    ...optionChecks(source.options, async () => (await input()).options),
    check("reads every row once", readsEveryRow),
    check("gives rows that fit their table, and keeps an update's halves together", givesFittingRows),
    check("resumes at any position, in another process", resumesAnywhere),
    check("reads every row once in a job with a parallelism of 3, which is stopped and resumed", (reading, input) =>
      readsInJob(reading, input, { parallelism: 3, streaming: false }),
    ),
    check("reads every row once in a streaming job, which is stopped and resumed", (reading, input) =>
      readsInJob(reading, input, { parallelism: 1, streaming: true }),
    ),
  ];
}

/** Calls a source as the runner does: with a new reader each time, and with splits and positions that were stored. */
class Reading {
  private readonly context = { logger: QUIET, signal: new AbortController().signal, runId: randomUUID() };

  constructor(
    readonly source: AnySource,
    private readonly use: Configured,
  ) {}

  async plan(parallelism = 1): Promise<SourcePlan<unknown>> {
    const context = { ...this.context, parallelism, streaming: false };
    const planned = await planning((calls) => this.source.plan(this.use.options, { ...context, ...calls }));
    const plan = this.use.stored(planned, "the plan");
    for (const ids of [plan.splits.map(({ id }) => id), plan.tables.map(tableId)]) {
      assert.equal(new Set(ids).size, ids.length, "two splits or two tables have the same id");
    }
    return plan;
  }

  async read(tables: readonly Table[], split: Split<unknown>, position?: unknown): Promise<Event[]> {
    const reader = await this.source.createReader(this.use.options, { ...this.context, subtaskIndex: 0, tables });
    const events: Event[] = [];
    try {
      for await (const event of reader.read(split, position)) {
        assert(event.position !== undefined, "an event has no position");
        events.push({ ...event, position: this.use.stored(event.position, "a position") });
      }
    } finally {
      await reader.close?.();
    }
    return events;
  }
}

async function readsEveryRow(reading: Reading, { rows: expected }: TestInput): Promise<void> {
  const rows: Row[] = [];
  const { tables, splits } = await reading.plan();
  for (const split of splits) {
    const own = (await reading.read(tables, split)).flatMap((event) => (event.type === "rows" ? event.batch.rows : []));
    assert.equal(own.length, split.rowCount ?? own.length, `the split "${split.id}" has the wrong rowCount`);
    rows.push(...own);
  }
  if (typeof expected === "number") assert.equal(rows.length, expected);
  else assert.deepEqual(sorted(rows), sorted(expected));
}

async function readsInJob(
  reading: Reading,
  { options, rows: given }: TestInput,
  { parallelism, streaming }: { parallelism: number; streaming: boolean },
): Promise<void> {
  // A generator may make its number of rows for each subtask.
  const { splits } = await reading.plan(parallelism);
  const planned = splits.reduce((sum, { rowCount = Number.NaN }) => sum + rowCount, 0);
  const count = typeof given === "number" ? planned || given : given.length;
  const env = { parallelism, "job.mode": streaming ? "STREAMING" : "BATCH" } as const;
  const rows = await readInJob(reading.source, options, env, streaming ? [1, count] : [1]);
  if (typeof given === "number") assert.equal(rows.length, count);
  else assert.deepEqual(sorted(rows), sorted(given));
}

function sorted(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => Number(String(a) > String(b)) - Number(String(a) < String(b)));
}

async function givesFittingRows(reading: Reading): Promise<void> {
  const plan = await reading.plan();
  const tables = new Map(plan.tables.map((table) => [tableId(table), table.columns]));
  for (const split of plan.splits) {
    for (const event of await reading.read(plan.tables, split)) {
      if (event.type === "schema-change") {
        const { before, after } = JSON.parse(JSON.stringify(event.change));
        assert.deepEqual(before.columns, tables.get(tableId(before)), "a schema change does not start from its table");
        tables.set(tableId(before), after.columns);
        continue;
      }
      const fields = tables.get(event.tableId);
      assert(fields, `the table "${event.tableId}" was not planned`);
      const { rows, kinds = rows.map(() => "INSERT"), origin } = event.batch;
      assert.deepEqual([kinds.length, (origin?.numbers ?? rows).length], [rows.length, rows.length]);
      for (const [index, row] of rows.entries()) {
        assert(row.length === fields.length && hasForm({ kind: "row", fields }, row), `a row does not fit: ${row}`);
        assert(
          kinds[index] !== "UPDATE_BEFORE" || kinds[index + 1] === "UPDATE_AFTER",
          "the halves of an update are not adjacent",
        );
      }
    }
  }
}

async function resumesAnywhere(reading: Reading): Promise<void> {
  let mostEvents = 0;
  const plan = await reading.plan();
  for (const split of plan.splits) {
    let { tables } = plan;
    const events = await reading.read(tables, split);
    mostEvents = Math.max(mostEvents, events.length);
    for (const [index, event] of events.entries()) {
      if (event.type === "schema-change") {
        const { before, after } = event.change;
        tables = tables.map((table) => (tableId(table) === tableId(before) ? after : table));
      }
      const rest = await reading.read(tables, split, event.position);
      const message = `the split "${split.id}" does not resume after event ${index + 1}`;
      assert.deepEqual(contentOf(rest), contentOf(events.slice(index + 1)), message);
    }
  }
  assert(mostEvents > 1, "the fixture's input is too small: no split has a second event to resume at");
}

/** The content of the events, independent of how their rows are divided into batches. */
function contentOf(events: readonly Event[]): unknown {
  const changesAndRows = events.flatMap((event): unknown[] => {
    if (event.type === "schema-change") return [JSON.stringify(event.change)];
    const { rows, kinds, origin } = event.batch;
    return rows.map((row, index) => [event.tableId, kinds?.[index] ?? "INSERT", origin?.numbers?.[index], row]);
  });
  return [changesAndRows, events.flatMap((event) => (event.type === "rows" && event.badRecords) || [])];
}
