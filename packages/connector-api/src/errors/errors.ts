import type { OptionPath, OptionProblem } from "./option-problem.ts";

// Errors are recognised by their fields instead of `instanceof`, because a project may have two copies of this package.

type ConnectorErrorOptions = Partial<Pick<ConnectorError, "transient" | "resumable" | "retryAfterMs" | "cause">>;

/** A failure whose message is written for the user: what happened, where, and what to do next. */
export class ConnectorError extends Error {
  override readonly name = "ConnectorError";
  /** True when the same work may succeed later with nothing changed. */
  readonly transient: boolean;
  /** False when resuming the run cannot help. The runner then does not suggest `--resume`. */
  readonly resumable: boolean;
  /** Set if the server has turned the request away without applying it: the shortest pause before the next attempt. */
  readonly retryAfterMs: number | undefined;

  constructor(
    message: string,
    { retryAfterMs, transient = retryAfterMs !== undefined, resumable = true, cause }: ConnectorErrorOptions = {},
  ) {
    super(message, { cause });
    this.transient = transient;
    this.retryAfterMs = retryAfterMs;
    this.resumable = resumable;
  }
}

/** The options cannot work, for example with the target's schema. Throw it while planning to make the job invalid. */
export class OptionsError extends Error {
  override readonly name = "OptionsError";
  readonly optionProblems: readonly OptionProblem[];

  constructor(...problems: OptionProblem[]) {
    super(problems.map((problem) => problem.message).join(" "));
    this.optionProblems = problems;
  }
}

/** An `OptionsError` with one problem. With the path `[]`, it is about the whole block. */
export function optionError(path: string | OptionPath, message: string, suggestion: string): OptionsError {
  return new OptionsError({ path: typeof path === "string" ? [path] : path, message, suggestion });
}

/** A value does not fit its type. The message is a lower-case clause. The caller adds the row and column. */
export class ValueError extends Error {
  override readonly name: string = "ValueError";
}

export function isTransient(error: unknown): boolean {
  return error instanceof Error && "transient" in error && error.transient === true;
}

export function retryAfterOf(error: unknown): number | undefined {
  return error instanceof Error ? (error as ConnectorError).retryAfterMs : undefined;
}

export function isOptionsError(error: unknown): error is OptionsError {
  return error instanceof Error && error.name === "OptionsError";
}

export function isValueError(error: unknown): error is ValueError {
  return error instanceof Error && error.name === "ValueError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
