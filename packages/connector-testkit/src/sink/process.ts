import assert from "node:assert/strict";
import type {
  AggregatedCommitter,
  Committer,
  Rejection,
  Sink,
  SinkWriter,
  Table,
  WriteContract,
} from "@outfall/connector-api";
import { type Configured, planning, QUIET } from "../plugin-use.ts";

export type AnySink = Sink<unknown, unknown, unknown, unknown>;

/** What the runner stores. */
export interface Stored {
  readonly id: number;
  readonly table: Table;
  readonly infos: readonly unknown[];
  readonly states: readonly unknown[];
}

export interface Run extends Configured {
  readonly sink: AnySink;
  readonly runId: string;
  print(text: string): void;
}

/** One process of a run, which calls a sink as the runner does. Nothing but `Stored` passes from one to the next. */
export class SinkProcess {
  readonly writers: SinkWriter<unknown, unknown>[] = [];
  contract: WriteContract;
  private committer: Committer<unknown> | undefined;
  private aggregator: AggregatedCommitter<unknown, unknown> | undefined;
  private readonly life = new AbortController();
  private lastId: number;

  constructor(
    private readonly run: Run,
    private readonly from: Stored,
  ) {
    this.contract = run.sink.contract;
    this.lastId = from.id;
  }

  /** If it resumes, it first replays the checkpoint's commit and aborts the leftovers. */
  async start(writerCount: number, resuming: boolean): Promise<void> {
    const { sink, options, runId, print } = this.run;
    const { table, infos, states } = this.from;
    const context = { runId, targetId: "1-0", table, logger: QUIET, signal: this.life.signal };
    const refinement = await planning((calls) =>
      sink.plan?.(options, { ...context, ...calls, resuming, sourceName: "testkit" }),
    );
    this.contract = { ...sink.contract, ...refinement };
    this.committer = await sink.createCommitter?.(options, context);
    this.aggregator = await sink.createAggregatedCommitter?.(options, context);
    if (resuming) {
      if (infos.length > 0) await this.commit(this.from);
      await this.committer?.abortLeftovers?.();
      await this.aggregator?.abortLeftovers?.();
    }
    for (let subtaskIndex = 0; subtaskIndex < writerCount; subtaskIndex++) {
      const restoredStates = states.filter((_, index) => index % writerCount === subtaskIndex);
      const reject = ({ reason }: Rejection): never => assert.fail(`the writer rejected a valid row: ${reason}`);
      const own = { subtaskIndex, restoredStates, reject, print: async (text: string) => print(text) };
      this.writers.push(await sink.createWriter(options, { ...context, ...own }));
    }
  }

  async prepare(table = this.from.table): Promise<Stored> {
    const id = ++this.lastId;
    const infos: unknown[] = [];
    const states: unknown[] = [];
    for (const writer of this.writers) {
      infos.push(this.run.stored(await writer.prepareCommit({ id }), "a commit info"));
      states.push(this.run.stored(await writer.snapshotState?.(), "a writer's state"));
    }
    const isGiven = (value: unknown): boolean => value !== undefined;
    return { id, table, infos: infos.filter(isGiven), states: states.filter(isGiven) };
  }

  /** The committer's half of a commit. */
  async commitWriters({ infos }: Pick<Stored, "infos">): Promise<void> {
    await this.committer?.commit(structuredClone(infos));
  }

  async commit(stored: Stored): Promise<void> {
    await this.commitWriters(stored);
    await this.aggregator?.commit(await this.combine(stored));
  }

  async abort(stored: Stored): Promise<void> {
    await this.committer?.abort(structuredClone(stored.infos));
    await this.aggregator?.abort(await this.combine(stored));
  }

  async checkpoint(table?: Table): Promise<Stored> {
    const stored = await this.prepare(table);
    await this.commit(stored);
    return stored;
  }

  /** It is called no more, and not closed until the check is over. */
  crash(): void {
    this.life.abort(new Error("The test lets the process crash."));
  }

  async close(): Promise<void> {
    const open = [...this.writers.splice(0), this.aggregator, this.committer];
    this.aggregator = undefined;
    this.committer = undefined;
    for (const resource of open) await resource?.close?.();
  }

  private async combine({ infos }: Stored): Promise<unknown> {
    return this.run.stored(await this.aggregator?.combine(structuredClone(infos)), "an aggregate");
  }
}
