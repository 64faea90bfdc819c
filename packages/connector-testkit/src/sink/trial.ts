import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { RowKind, WriteContract } from "@outfall/connector-api";
import { configure } from "../plugin-use.ts";
import { type SinkFixture, type StoredRow, TABLE, type TestTarget } from "./fixture.ts";
import { type AnySink, type Run, SinkProcess, type Stored } from "./process.ts";

const START: Stored = { id: 0, table: TABLE, infos: [], states: [] };
const ROWS_PER_BATCH = 40;

export function numbered(first: number, count: number): StoredRow[] {
  return Array.from({ length: count }, (_, index) => ({ id: first + index, name: `row ${first + index}` }));
}

/** One check's target, and the processes that write to it. */
export class Trial {
  private readonly processes: SinkProcess[] = [];
  private readonly run: Run;
  private printed = "";

  private constructor(
    sink: AnySink,
    readonly target: TestTarget,
  ) {
    const print = (text: string): void => {
      this.printed += text;
    };
    this.run = { ...configure(sink.options, target.options), sink, runId: randomUUID(), print };
  }

  static async conduct(sink: AnySink, fixture: SinkFixture, steps: (trial: Trial) => Promise<void>): Promise<void> {
    const trial = new Trial(sink, await fixture.createTarget());
    try {
      await steps(trial);
    } finally {
      for (const process of trial.processes) await process.close();
    }
  }

  /** As the sink's `plan` has refined it. */
  get contract(): WriteContract {
    return this.processes[0]?.contract ?? this.run.sink.contract;
  }

  start(writerCount = 2, table = TABLE): Promise<SinkProcess> {
    return this.launch({ ...START, table }, writerCount, false);
  }

  /** Lets the last process crash, and starts another from the checkpoint, or from the start of the run. */
  resume(from = START, writerCount = 2): Promise<SinkProcess> {
    this.processes.at(-1)?.crash();
    return this.launch(from, writerCount, true);
  }

  /** Deals the rows to the writers in batches. Changes all go to the first, which keeps them in order. */
  async write({ writers }: SinkProcess, rows: readonly StoredRow[]): Promise<void> {
    const hasKinds = rows.some(({ kind }) => kind !== undefined);
    for (let first = 0; first < rows.length; first += ROWS_PER_BATCH) {
      const part = rows.slice(first, first + ROWS_PER_BATCH);
      await writers[hasKinds ? 0 : (first / ROWS_PER_BATCH) % writers.length]?.write({
        rows: part.map(({ id, name, extra }) => (extra === undefined ? [id, name] : [id, name, extra])),
        kinds: hasKinds ? part.map(({ kind }): RowKind => kind ?? "INSERT") : undefined,
      });
    }
  }

  async expectExactly(rows: readonly StoredRow[], message: string): Promise<void> {
    assert.deepEqual(await this.visible(), asTexts(rows), message);
  }

  /** For after a crash, when rows were written twice: the contract says whether they may be there twice. */
  async expectDelivered(rows: readonly StoredRow[]): Promise<void> {
    const { delivery } = this.contract;
    if (delivery !== "at-least-once") return this.expectExactly(rows, `the sink is not ${delivery}`);
    assert.deepEqual([...new Set(await this.visible())], asTexts(rows), "the sink is not at-least-once");
  }

  async expectNothingStaged(): Promise<void> {
    assert(this.target.countStaged, "the fixture of a sink with a committer needs countStaged");
    assert.equal(await this.target.countStaged(), 0, "staged work is left behind");
  }

  private async visible(): Promise<string[]> {
    return asTexts(await this.target.read(this.printed));
  }

  private async launch(from: Stored, writerCount: number, resuming: boolean): Promise<SinkProcess> {
    const process = new SinkProcess(this.run, from);
    this.processes.push(process);
    await process.start(writerCount, resuming);
    return process;
  }
}

function asTexts(rows: readonly StoredRow[]): string[] {
  return rows.map(({ id, name, extra = null, kind = "INSERT" }) => JSON.stringify([kind, id, name, extra])).sort();
}
