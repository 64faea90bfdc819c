import { type ComparisonResult, type ComparisonStep, messageOf } from "@outfall/connector-api";
import type { StateFile } from "../../checkpoint/store/state-file.ts";
import { inStage } from "../../model/errors.ts";
import type { TableComparison } from "../../model/report.ts";
import { RateLimiter } from "../../task/read-limit.ts";
import { noteComparedBytes } from "../../task/young-garbage.ts";
import type { LoadedJob } from "../loaded-job.ts";
import type { VerifyOptions } from "../options.ts";
import type { TableComparer } from "./comparers.ts";
import {
  addCounts,
  noRowsCompared,
  type OpenComparison,
  type SavedVerification,
  type TableProgress,
} from "./progress.ts";

/** Reading pauses when this many steps wait for their result, or for their turn to be reported. */
const MAX_PENDING_STEPS = 64;

interface Work extends TableComparer {
  readonly progress: TableProgress;
  readonly split: OpenComparison;
}

/** Compares the open splits of a verification, and stores the progress. */
export class Comparison {
  /** Whether the file holds this verification. */
  isSaved = false;
  private savedAt = performance.now();
  private hasWarned = false;
  private rowsRead = 0;
  /** Results are reported one at a time, in the order of their steps. These promises never reject. */
  private readonly pending: Promise<void>[] = [];

  constructor(
    private readonly job: LoadedJob,
    private readonly state: SavedVerification,
    private readonly file: StateFile<SavedVerification>,
    private readonly options: Pick<VerifyOptions, "onFinding" | "onProgress">,
    /** Aborted with the first error, or when the job is stopped. */
    private readonly failure: AbortController,
  ) {}

  /** `comparers` are in the order of the state's tables. */
  async run(comparers: readonly TableComparer[], parallelism: number): Promise<void> {
    const queue = this.state.tables
      .flatMap((progress, index) =>
        progress.splits.map((split) => ({ ...(comparers[index] as TableComparer), progress, split })),
      )
      .values();
    const subtasks = Array.from({ length: parallelism }, () =>
      this.work(queue).catch((error) => this.failure.abort(error)),
    );
    await Promise.all(subtasks);
    await this.pending.at(-1);
    if (this.failure.signal.aborted && this.rowsRead > 0) await this.save();
    this.failure.signal.throwIfAborted();
  }

  private async work(queue: Iterable<Work>): Promise<void> {
    const { signal } = this.failure;
    const { readLimit } = this.job.outline.env;
    const limiter = readLimit && new RateLimiter(readLimit, signal, () => {});
    for (const { comparer, label, progress, split } of queue) {
      signal.throwIfAborted();
      // A resumed run repeats the rows after the last position, so they are counted only at the next position.
      let unsaved = noRowsCompared();
      const keepCounts = (): void => {
        addCounts(progress.counts, unsaved);
        unsaved = noRowsCompared();
      };
      await inStage(label, async () => {
        for await (const step of comparer.compare(split, split.position)) {
          this.rowsRead += step.rows;
          noteComparedBytes(step.bytes);
          this.options.onProgress?.({ read: this.rowsRead });
          await this.inTurn(
            inStage(label, () => step.result),
            async (result) => {
              await this.report(step, result, unsaved);
              if (step.position === undefined || signal.aborted) return;
              split.position = step.position;
              keepCounts();
            },
          );
          await limiter?.pass(step.rows + step.suspects, step.bytes);
          signal.throwIfAborted();
        }
      });
      await this.inTurn(Promise.resolve(), () => {
        if (signal.aborted) return;
        keepCounts();
        progress.splits = progress.splits.filter((other) => other !== split);
      });
    }
  }

  /** Queues `action`, and resolves when the queue has room. */
  private async inTurn<T>(input: Promise<T>, action: (value: T) => void | Promise<void>): Promise<void> {
    const { failure, pending } = this;
    const fail = (error: unknown): void => failure.abort(error);
    const earlier = pending.at(-1);
    const turn = async (value: T): Promise<void> => {
      await earlier;
      await action(value);
      if (performance.now() - this.savedAt >= this.job.outline.env.checkpoint.intervalMs) await this.save();
    };
    pending.push(
      input
        .then(turn)
        .catch(fail)
        .then(() => earlier),
    );
    if (pending.length > MAX_PENDING_STEPS) await pending.shift();
  }

  private async report({ rows }: ComparisonStep, result: ComparisonResult, counts: TableComparison): Promise<void> {
    counts.read += rows;
    counts.changing += result.changing;
    for (const difference of result.differences) {
      counts[difference.kind === "undeleted" ? "differing" : difference.kind]++;
      if (difference.repaired) counts.repaired++;
      // After a stop, a resumed run finds the other differences again.
      if (difference.repaired || !this.failure.signal.aborted) await this.options.onFinding?.(difference);
    }
  }

  /** A verification needs no checkpoint to give its result, so it goes on if the folder cannot be written. */
  private async save(): Promise<void> {
    try {
      await this.file.save(this.state);
      this.isSaved = true;
    } catch (error) {
      if (!this.hasWarned) this.job.tools.logger.warn(`This verification cannot be resumed. ${messageOf(error)}`);
      this.hasWarned = true;
    }
    this.savedAt = performance.now();
  }
}
