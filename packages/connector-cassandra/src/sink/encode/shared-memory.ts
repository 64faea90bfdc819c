import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";

/**
 * Returns memory that all threads of a job share. Call this while the module loads: the runner loads the connector to
 * plan the job, and worker threads inherit only the environment data that was set before they started.
 */
export function sharedMemory(name: string, length: number): SharedArrayBuffer {
  const key = `@outfall/connector-cassandra ${name}`;
  if (!getEnvironmentData(key)) setEnvironmentData(key, new SharedArrayBuffer(length));
  return getEnvironmentData(key) as SharedArrayBuffer;
}
