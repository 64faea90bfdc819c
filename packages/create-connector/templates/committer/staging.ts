import { join } from "node:path";

/** The names of the files that one writer has staged. */
export type CommitInfo = string[];

/** The prefix of all files of this run and target, so that leftovers can be found without their commit infos. */
export function ownerMark({ runId, targetId }: { runId: string; targetId: string }): string {
  return `${runId}_${targetId}_`;
}

/** A staged file is hidden, so readers skip it. */
export function stagedPath(folder: string, name: string): string {
  return join(folder, `.${name}`);
}
