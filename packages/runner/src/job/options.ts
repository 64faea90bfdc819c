import type { Writable } from "node:stream";
import type { Logger } from "@outfall/connector-api";
import type { Listener, Provided } from "@outfall/connector-api/host";
import type { VariableValues } from "../config/variables.ts";
import type { Problem } from "../model/problem.ts";
import type { Finding, Progress } from "../model/report.ts";
import type { MetricsAddress } from "./monitoring/metrics.ts";

export interface InspectOptions {
  /** Values for `${name}`. They take priority over environment variables. */
  readonly variables?: VariableValues;
  /** Defaults to `process.env`. */
  readonly environment?: VariableValues;
  /** Makes every warning an error. */
  readonly strict?: boolean;
  /** Gets each warning about the job file, before anything is written. By default they go to standard error. */
  readonly onWarning?: (warning: Problem) => void;
}

export interface CheckOptions extends InspectOptions {
  /** Used in place of installed plugins with the same name. */
  readonly plugins?: readonly Provided[];
  /** Defaults to standard error. */
  readonly logger?: Logger;
  /** Stops the work. A run takes a last checkpoint first. */
  readonly signal?: AbortSignal;
}

export interface CheckJobOptions extends CheckOptions {
  /** Validates only options and wiring, and reaches no source or target. */
  readonly offline?: boolean;
}

export interface RunOptions extends CheckOptions {
  /** Where sinks print. Defaults to standard output. */
  readonly stdout?: Writable;
  /** Called after each batch that is read. */
  readonly onProgress?: (progress: Progress) => void;
  /** Where checkpoints are kept. Defaults to `.outfall` in the working directory. */
  readonly stateDir?: string;
  /** Resumes the run with this id. `true` resumes the job's latest run, or starts a new one if there is none. */
  readonly resume?: boolean | string;
  /** Overrides `job.name`. */
  readonly jobName?: string;
  /** Gets the run's events, as a listener plugin does. */
  readonly onEvent?: Listener["onEvent"];
  /** Where to serve Prometheus text while the job runs. */
  readonly metrics?: MetricsAddress;
  /** Runs the tasks on a cluster. */
  readonly engine?: EngineChoice;
}

export interface EngineChoice {
  /** The name of an installed engine, such as "spark". */
  readonly name: string;
  readonly master?: string;
}

export interface VerifyOptions extends CheckOptions, Pick<RunOptions, "onProgress" | "stateDir"> {
  /** Rewrites the rows that are missing or differ. */
  readonly repair?: boolean;
  /** With `repair`, also deletes the rows that only the target has. */
  readonly deleteExtra?: boolean;
  /** Compares only this share of the rows, such as 0.1. */
  readonly sample?: number;
  /** Continues the job's unfinished verification, if it has one. */
  readonly resume?: boolean;
  /** Looks each row up by its key, even if the sink could scan both sides. That ignores rows that only the target has. */
  readonly byKey?: boolean;
  /** Called for each difference and each bad row. Reading pauses until it returns. */
  readonly onFinding?: (finding: Finding) => void | Promise<void>;
}
