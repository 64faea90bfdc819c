import { type Awaitable, isTransient, messageOf } from "@outfall/connector-api";
import { explainFileError } from "@outfall/connector-api/fs";

/** An error from a plugin, with the block that it came from. */
export class StageError extends Error {
  override readonly name = "StageError";
  readonly transient: boolean;

  constructor(label: string, cause: unknown) {
    super(`${label}: ${messageOf(explainFileError(cause))}`, { cause });
    this.transient = isTransient(cause);
  }
}

export async function inStage<T>(label: string, action: () => Awaitable<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof StageError ? error : new StageError(label, error);
  }
}

/** The error and then each of its causes. */
export function causeChain(error: unknown): Error[] {
  const chain: Error[] = [];
  for (let link = error; link instanceof Error && !chain.includes(link); link = link.cause) chain.push(link);
  return chain;
}

/** Whether the error or one of its causes says that resuming cannot help. */
export function rulesOutResume(error: unknown): boolean {
  return causeChain(error).some((cause) => "resumable" in cause && cause.resumable === false);
}
