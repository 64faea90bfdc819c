import type { Awaitable } from "./context.ts";

/** Runs a job's tasks on a cluster, for `outfall run --engine`. */
export interface Engine {
  readonly kind: "engine";
  /** Also the prefix of the engine's keys in `env`: "Spark" gets the keys that start with `spark.`. */
  readonly name: string;
  readonly description: string;
  /**
   * Returns the command that starts the engine's driver on this machine. Keep settings out of it: they may be secret.
   */
  prepareLaunch(launch: Launch): Awaitable<{ readonly program: string; readonly args: readonly string[] }>;
}

export interface Launch {
  /** The value of `--master`. If absent, the engine's own configuration decides. */
  readonly master?: string;
  /** The engine's keys in `env`, without its name. They may hold secrets. */
  readonly settings: Readonly<Record<string, string>>;
  /** A temporary folder that only this user can read. It is removed afterwards. */
  readonly folder: string;
  /** The Unix socket on which the driver gets its order, and sends the results. */
  readonly socket: string;
}

export function defineEngine(engine: Omit<Engine, "kind">): Engine {
  return { kind: "engine", ...engine };
}
