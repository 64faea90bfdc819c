import { type Awaitable, type Context, messageOf } from "@outfall/connector-api";
import { inStage } from "./failure.ts";

interface Closable {
  close?(): Awaitable<void>;
}

/** What plugins have opened, such as readers, writers and committers. */
export class Resources {
  private readonly opened: { label: string; resource: Closable; onClosed?: () => void }[] = [];

  async open<T extends Closable>(label: string, create: () => Awaitable<T>, onClosed?: () => void): Promise<T> {
    const resource = await inStage(label, create);
    this.opened.push({ label, resource, onClosed });
    return resource;
  }

  add(label: string, resource: Closable): void {
    this.opened.push({ label, resource });
  }

  /** Closes them all, last first, and returns the errors of those that failed to. */
  async close(): Promise<unknown[]> {
    const errors: unknown[] = [];
    for (const { label, resource, onClosed } of this.opened.splice(0).reverse()) {
      await inStage(label, () => resource.close?.()).catch((error: unknown) => errors.push(error));
      onClosed?.();
    }
    return errors;
  }
}

/** An error in closing is a failure like any other. After an earlier one it is only a warning. */
export function reportClosingErrors(errors: readonly unknown[], failure: AbortController, context: Context): void {
  for (const error of errors) {
    if (context.signal.aborted) context.logger.warn(`While closing: ${messageOf(error)}`);
    else failure.abort(error);
  }
}
