import type { Task } from "../../plan/plan.ts";
import { isSmall, pluginsOf } from "../../plan/tasks.ts";

/** Returns each task's thread number. The main thread is 0, so `parallelism = 2` starts one worker thread. */
export function placeTasks(tasks: readonly Task[], cores: number): number[] {
  const sources = [...new Set(tasks.map(({ sourceIndex }) => sourceIndex))];
  const small = sources.filter((index) =>
    isSmall(tasks.flatMap(({ sourceIndex, splits }) => (sourceIndex === index ? splits : []))),
  );
  return tasks.map((task) =>
    small.includes(task.sourceIndex) || !canMove(task) ? 0 : task.subtaskIndex % Math.min(task.parallelism, cores),
  );
}

/** A worker thread loads plugins from their packages, so it cannot run a plugin that was passed as an object. */
function canMove(task: Task): boolean {
  return pluginsOf(task).every((plugin) => plugin.installed ?? plugin.isBuiltIn);
}
