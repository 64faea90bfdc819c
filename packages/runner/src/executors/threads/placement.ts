import type { Task } from "../../plan/plan.ts";
import { pluginsOf } from "../../plan/tasks.ts";

/** A thread takes about as long to start and warm up as this much takes to move. */
const SMALL_BYTES = 8 * 1024 * 1024;
const USUAL_ROW_BYTES = 100;

/** The number of each task's thread. The job's own is 0, so that `parallelism = 2` starts one more. */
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

/** Another thread loads a plugin from its package, which one that was passed as an object does not name. */
function canMove(task: Task): boolean {
  return pluginsOf(task).every((plugin) => plugin.installed);
}
