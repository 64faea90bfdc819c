import {
  type AggregatedCommitter,
  type Committer,
  type CommitterContext,
  type Context,
  messageOf,
  retry,
} from "@outfall/connector-api";
import { explainFileError } from "@outfall/connector-api/fs";
import { inStage } from "../model/errors.ts";
import { labelledLogger } from "../model/logging.ts";
import type { Resources } from "../model/resources.ts";
import { instantiate } from "../plan/instantiate.ts";
import type { Target } from "../plan/plan.ts";
import type { TaskHost } from "../task/host.ts";

/** About 3 seconds of attempts. After a longer outage, the job restarts from its checkpoint. */
const COMMIT_ATTEMPTS = 6;

export interface CommitHost extends Pick<TaskHost, "registry" | "logger" | "signal"> {
  readonly runId: string;
  readonly hasCommitted?: boolean;
}

/** Calls a target's committer and then its aggregated committer. A sink may have either or both. */
export class TargetCommitter {
  private constructor(
    private readonly label: string,
    private readonly context: Context,
    private readonly committer?: Committer<unknown>,
    private readonly aggregator?: AggregatedCommitter<unknown, unknown>,
  ) {}

  static async open(target: Target, host: CommitHost, resources: Resources): Promise<TargetCommitter> {
    const { label, table, id: targetId } = target;
    const { runId, signal, hasCommitted } = host;
    const { plugin, options } = await instantiate(target, host.registry);
    const context: CommitterContext = {
      runId,
      targetId,
      table,
      hasCommitted,
      signal,
      logger: labelledLogger(host.logger, label),
    };
    const createCommitter = plugin.createCommitter?.bind(plugin, options, context);
    const createAggregator = plugin.createAggregatedCommitter?.bind(plugin, options, context);
    return new TargetCommitter(
      label,
      context,
      createCommitter && (await resources.open(label, createCommitter)),
      createAggregator && (await resources.open(label, createAggregator)),
    );
  }

  commit(infos: readonly unknown[]): Promise<void> {
    const { committer, aggregator } = this;
    return inStage(this.label, async () => {
      if (committer) await this.withRetries(async () => committer.commit(infos));
      if (aggregator) await this.withRetries(async () => aggregator.commit(await aggregator.combine(infos)));
    });
  }

  abort(infos: readonly unknown[]): Promise<void> {
    const { committer, aggregator } = this;
    return inStage(this.label, async () => {
      await committer?.abort(infos);
      await aggregator?.abort(await aggregator.combine(infos));
    });
  }

  abortLeftovers(): Promise<void> {
    return inStage(this.label, async () => {
      await this.committer?.abortLeftovers?.();
      await this.aggregator?.abortLeftovers?.();
    });
  }

  private withRetries(commit: () => Promise<void>): Promise<void> {
    const { logger } = this.context;
    return retry(commit, this.context, {
      attempts: COMMIT_ATTEMPTS,
      // A commit is idempotent, so it is safe to repeat after any error.
      shouldRetry: () => true,
      onRetry: (error) => logger.warn(`A commit failed and will be tried again: ${messageOf(explainFileError(error))}`),
    });
  }
}
