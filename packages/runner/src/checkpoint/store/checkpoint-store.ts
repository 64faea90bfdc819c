import { type Logger, messageOf } from "@outfall/connector-api";
import { digest } from "./digest.ts";
import { describeChange, type Fingerprint } from "./fingerprint.ts";
import type { Lock } from "./lock.ts";
import { findLatestRun, findRun, loadRun, ResumeError, requireSameJob } from "./resume.ts";
import type { FinishedRun, SavedRun, UnfinishedRun } from "./saved-run.ts";
import { newRunId, type StateFolder } from "./state-folder.ts";

export type RunState = Pick<UnfinishedRun, "status" | "checkpoint" | "deadLetterPath" | "identities">;

/** One run's file, and the lock that makes this process its only writer. A new run has neither until its first entry. */
export class CheckpointStore {
  private constructor(
    private readonly folder: StateFolder,
    private readonly fingerprint: Fingerprint,
    readonly runId: string,
    private run?: SavedRun,
    private lock?: Lock,
    private readonly isEnabled = true,
  ) {}

  static start(folder: StateFolder, fingerprint: Fingerprint): CheckpointStore {
    return new CheckpointStore(folder, fingerprint, newRunId());
  }

  /** For a run that could never be resumed. It stores nothing. */
  static disabled(folder: StateFolder, runId = newRunId()): CheckpointStore {
    return new CheckpointStore(folder, [], runId, undefined, undefined, false);
  }

  /** Takes over the given run or the latest, if there is one. Throws `ResumeError`. */
  static async resume(
    folder: StateFolder,
    fingerprint: Fingerprint,
    runId?: string,
  ): Promise<CheckpointStore | undefined> {
    const found = runId === undefined ? await findLatestRun(folder, fingerprint) : await findRun(folder, runId);
    if (!found) return undefined;
    requireSameJob(found, fingerprint);
    if (found.status === "finished") return new CheckpointStore(folder, fingerprint, found.runId, found);

    const store = new CheckpointStore(folder, fingerprint, found.runId, found, await lockRun(folder, found.runId));
    try {
      // Its last owner may have stored more since it was read.
      store.run = await loadRun(folder, found.runId);
      return store;
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** What is on disk. */
  get saved(): SavedRun | undefined {
    return this.run;
  }

  /** Resolves when the entry is on disk, in place of the one before. */
  async save(entry: RunState): Promise<void> {
    if (this.isEnabled) await this.write({ runId: this.runId, fingerprint: this.fingerprint, ...entry });
  }

  /** The first entry of a run that started because there was none to resume. Two processes may have seen that. */
  async saveAsOnlyRun(entry: RunState): Promise<void> {
    const lock = await this.folder.lock(
      this.folder.isShared ? `start-${digest(this.fingerprint).slice(0, 12)}` : "start",
    );
    try {
      if (!lock || (await findLatestRun(this.folder, this.fingerprint))) {
        throw new ResumeError("Another process has just started this job. Wait until it ends.");
      }
      await this.save(entry);
    } finally {
      await lock?.release({ remove: true });
    }
  }

  /** Leaves a small record in place of the checkpoint, and of the records of this job's earlier runs. */
  async finish({ counts, identities }: Pick<FinishedRun, "counts" | "identities">, logger: Logger): Promise<void> {
    const { folder, runId, fingerprint } = this;
    if (!this.isEnabled) return;
    try {
      await this.write({ runId, fingerprint, status: "finished", counts, identities });
      for (const earlierId of (await folder.runIds()).filter((id) => id < runId)) {
        const earlier = await folder.load(earlierId);
        if (typeof earlier === "string" || earlier.status !== "finished") continue;
        if (describeChange(earlier.fingerprint, fingerprint) === undefined) await folder.remove(earlierId);
      }
    } catch (error) {
      // Every row is in its target by now, so the job has not failed.
      logger.warn(`--resume may not know that this run finished. ${messageOf(error)}`);
    }
  }

  async close(): Promise<void> {
    await this.lock?.release({ remove: this.run?.status === "finished" });
  }

  private async write(run: SavedRun): Promise<void> {
    // A run whose first entry is its last has nothing to guard, and a small job is spared loading the native module.
    if (run.status !== "finished") this.lock ??= await lockRun(this.folder, this.runId);
    await this.folder.save(run);
    this.run = run;
  }
}

async function lockRun(folder: StateFolder, runId: string): Promise<Lock> {
  const lock = await folder.lock(runId);
  if (!lock) throw new ResumeError(`Another process is working on run ${runId}. Wait until it ends, or stop it.`);
  return lock;
}
