import type { Task } from "../../plan/plan.ts";
import { pluginsOf } from "../../plan/tasks.ts";

/** A source smaller than this is read in about the time that a new thread needs to start and warm up. */
const SMALL_BYTES = 8 * 1024 * 1024;
const USUAL_ROW_BYTES = 100;

/** Returns each task's thread number. The main thread is 0, so `parallelism = 2` starts one worker thread. */
export function placeTasks(tasks: readonly Task[], cores: number): number[] {
  const sourceBytes = new Map<number, number>();
  for (const { sourceIndex, splits } of tasks) {
    let bytes = sourceBytes.get(sourceIndex) ?? 0;
    for (const split of splits) bytes += split.estimatedBytes ?? USUAL_ROW_BYTES * (split.rowCount ?? Infinity);
    sourceBytes.set(sourceIndex, bytes);
  }
  return tasks.map((task) => {
    const isSmall = (sourceBytes.get(task.sourceIndex) as number) < SMALL_BYTES;
    return isSmall || !canMove(task) ? 0 : task.subtaskIndex % Math.min(task.parallelism, cores);
  });
}

/** A worker thread loads plugins from their packages, so it cannot run a plugin that was passed as an object. */
function canMove(task: Task): boolean {
  return pluginsOf(task).every((plugin) => plugin.installed);
}
