import { expect, test } from "vitest";
import { placeTasks } from "./placement.ts";

const INSTALLED = { plugin: { installed: {} } };
const LARGE = { estimatedBytes: 1e9 };

function tasksOf(count, split, more = {}) {
  const shared = { source: INSTALLED, sourceIndex: 0, parallelism: count, routes: [], writers: [], splits: [split] };
  return Array.from({ length: count }, (_, subtaskIndex) => ({ ...shared, subtaskIndex, ...more }));
}

test("subtasks take turns over as many threads as there are cores", () => {
  expect(placeTasks(tasksOf(5, LARGE), 3)).toEqual([0, 1, 2, 0, 1]);
});

test.each([
  [{ rowCount: 1000 }, [0, 0]],
  [{ estimatedBytes: 1e6 }, [0, 0]],
  [{ rowCount: 1e6 }, [0, 1]],
  [{ rowCount: 10, estimatedBytes: 1e7 }, [0, 1]],
  [{}, [0, 1]],
])("two splits of the size %j run in the threads %j", (split, threads) => {
  expect(placeTasks(tasksOf(2, split), 8)).toEqual(threads);
});

test("endless splits start no more threads than the parallelism asks for", () => {
  expect(placeTasks(tasksOf(3, { endless: true }, { parallelism: 1 }), 8)).toEqual([0, 0, 0]);
});

test.each([
  ["source", { source: { plugin: {} } }],
  [
    "transform",
    { routes: [{ steps: [{ type: "transform", ...INSTALLED, next: [{ type: "transform", plugin: {}, next: [] }] }] }] },
  ],
  ["sink", { writers: [{ target: { plugin: {} } }] }],
])("a %s that was passed as an object keeps its tasks in the job's thread", (_, more) => {
  expect(placeTasks(tasksOf(2, LARGE, more), 8)).toEqual([0, 0]);
});
