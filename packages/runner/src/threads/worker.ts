// The program of a worker thread: it runs the tasks that it is given, with the job's thread as their host.

import { setMaxListeners } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { TaskHost } from "../execute/host.ts";
import { flushStandardStreams } from "../execute/output.ts";
import { TaskRun } from "../execute/task.ts";
import { loggerFor } from "../logging.ts";
import { Registry } from "../plan/registry.ts";
import { type HostCalls, openChannel, packError, unpackError, type WorkerCalls } from "./channel.ts";
import { Outbox } from "./outbox.ts";

const failure = new AbortController();
const stop = new AbortController();
setMaxListeners(0, failure.signal, stop.signal);
const tasks: TaskRun[] = [];
const outbox = new Outbox((notes) => calls.take(notes));

const host: TaskHost = {
  settings: workerData,
  registry: new Registry([]),
  logger: loggerFor((level, message) => outbox.push({ type: "log", level, message })),
  signal: failure.signal,
  stopping: stop.signal,
  print: (targetId, text) => calls.print(targetId, text),
  checkpoint: () => calls.checkpoint(),
  emit: (event) => outbox.push(event),
  settled: () => outbox.keepUp(),
};

const calls = openChannel<HostCalls, WorkerCalls>(parentPort as MessagePort, {
  read(index, task) {
    tasks[index] = new TaskRun(task, host);
    return tasks[index].read().finally(() => outbox.drain());
  },
  snapshot: (index, id) => (tasks[index] as TaskRun).snapshot(id).finally(() => outbox.drain()),
  async close(index) {
    const errors = await (tasks[index] as TaskRun).close();
    // What a script has printed would end with the thread.
    await flushStandardStreams();
    await outbox.drain().catch((error: unknown) => failure.signal.aborted || errors.push(error));
    return errors.map(packError);
  },
  fail: (reason) => failure.abort(unpackError(reason)),
  stop: () => stop.abort(new Error("The job is stopping.")),
});
