import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/**
 * The same bytes in all threads of a job. Call it when a module loads: the runner loads a connector to plan, and the
 * worker threads that it starts later inherit what was set then.
 */
export function sharedMemory(name: string, length: number): SharedArrayBuffer {
  const key = `@outfall/connector-cassandra ${name}`;
  if (!getEnvironmentData(key)) setEnvironmentData(key, new SharedArrayBuffer(length));
  return getEnvironmentData(key) as SharedArrayBuffer;
}
