import { join } from "node:path";

/** The names of the files that one writer has staged. */
export type CommitInfo = string[];

/** It starts the name of each file of this run and target, so that leftovers can be found without their infos. */
export function ownerMark({ runId, targetId }: { runId: string; targetId: string }): string {
  return `${runId}_${targetId}_`;
}

/** Readers pass over hidden files. */
export function stagedPath(folder: string, name: string): string {
  return join(folder, `.${name}`);
}
