export const MANIFEST_PREFIX = "_manifest-";

/** Starts the name of the file that marks a directory while a batch job is publishing files in it. */
export const UNFINISHED_PREFIX = "_unfinished-";

/** Cancels a mark that the job has no right to delete. */
export function finishedName(mark: string): string {
  return `${mark}-finished`;
}

export function isMark(name: string): boolean {
  return name.startsWith(UNFINISHED_PREFIX);
}

/** The marks among a directory's names that have not been cancelled. */
export function openMarks(names: readonly string[]): string[] {
  const marks = names.filter(isMark);
  return marks.filter((mark) => !marks.some((other) => other === finishedName(mark) || mark === finishedName(other)));
}
