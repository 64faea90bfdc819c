import { availableParallelism } from "node:os";
import type { RunningTask, TaskHost } from "../execute/host.ts";
import { TaskRun } from "../execute/task.ts";
import type { Plan } from "../plan/plan.ts";
import { placeTasks } from "./placement.ts";
import type { TaskThread } from "./task-thread.ts";

export interface Crew {
  /** In the order of the plan. None has begun to read. */
  readonly tasks: readonly RunningTask[];
  /** Also ends those whose tasks have not closed. */
  endThreads(): Promise<void>;
}

export async function startTasks(plan: Plan, host: TaskHost): Promise<Crew> {
  const places = placeTasks(plan.tasks, availableParallelism());
  const threads = new Map<number, TaskThread>();
  for (const place of new Set(places)) {
    if (place > 0) threads.set(place, new (await import("./task-thread.ts")).TaskThread(host));
  }
  host.logger.debug(`Subtasks: ${plan.tasks.length}. Threads: ${threads.size + 1}.`);
  return {
    tasks: plan.tasks.map(
      (task, index) => threads.get(places[index] as number)?.adopt(task) ?? new TaskRun(task, host),
    ),
    endThreads: async () => void (await Promise.all([...threads.values()].map((thread) => thread.end()))),
  };
}
