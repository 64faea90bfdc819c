import { randomBytes } from "node:crypto";
import { readdir, readFile, rm } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { messageOf } from "@outfall/connector-api";
import { explainFileError, makeDirectory, replaceFile, unlessMissing } from "@outfall/connector-api/fs";
import { digest } from "./digest.ts";
import { type Lock, takeLock } from "./lock.ts";
import { decodeRun, encodeRun, type SavedRun } from "./saved-run.ts";

export const DEFAULT_STATE_DIR = ".outfall";
const RUN_FILE = /^(\d{8}-\d{9}-[0-9a-f]+)\.json$/;
/** Positions can quote the input, as Cassandra's paging state does. */
const OWNER_ONLY = 0o600;

/** Later runs sort after earlier ones. */
export function newRunId(): string {
  const time = new Date().toISOString().replace(/[-:.Z]/g, "");
  return `${time.replace("T", "-")}-${randomBytes(3).toString("hex")}`;
}

/** The runs of one job: a folder in the state directory, with a file for each. It is made by the first write. */
export class StateFolder {
  readonly directory: string;

  /**
   * A job is known by where its file lies, so that an edited job still finds its runs and can be told of the change.
   * Jobs with neither a file nor a name have one folder together: then `isShared` is true.
   */
  constructor(
    stateDir: string,
    jobFile: string,
    jobName = "",
    readonly isShared = false,
  ) {
    const readable = (jobName || basename(jobFile)).replace(/[^\w.-]/g, "").slice(0, 60);
    this.directory = join(stateDir, `${readable}-${digest([relative(stateDir, jobFile), jobName]).slice(0, 12)}`);
  }

  fileOf(runId: string): string {
    return join(this.directory, `${runId}.json`);
  }

  /** Newest first. */
  async runIds(): Promise<string[]> {
    const names = (await this.explained(() => unlessMissing(readdir(this.directory)))) ?? [];
    return names
      .flatMap((name) => RUN_FILE.exec(name)?.[1] ?? [])
      .sort()
      .reverse();
  }

  /** Returns the run, or a clause that says why its file cannot be used. */
  async load(runId: string): Promise<SavedRun | string> {
    const text = await this.explained(() => unlessMissing(readFile(this.fileOf(runId), "utf8")));
    return text === undefined ? "was removed" : decodeRun(text);
  }

  save(run: SavedRun): Promise<void> {
    return this.explained(async () => {
      await makeDirectory(this.directory);
      await replaceFile(this.fileOf(run.runId), encodeRun(run), OWNER_ONLY);
    });
  }

  remove(runId: string): Promise<void> {
    return this.explained(() => rm(this.fileOf(runId), { force: true }));
  }

  lock(name: string): Promise<Lock | undefined> {
    return this.explained(async () => {
      await makeDirectory(this.directory);
      return takeLock(join(this.directory, `${name}.lock`));
    });
  }

  private async explained<T>(action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (cause) {
      const reason = messageOf(explainFileError(cause, this.directory));
      throw new Error(`The job's checkpoints cannot be read or stored (see --state-dir). ${reason}`, { cause });
    }
  }
}
