import type { Awaitable } from "@outfall/connector-api";
import { inStage } from "./failure.ts";

interface Closable {
  close?(): Awaitable<void>;
}

/** What plugins have opened, such as readers, writers and committers. */
export class Resources {
  private readonly opened: { label: string; resource: Closable }[] = [];

  async open<T extends Closable>(label: string, create: () => Awaitable<T>): Promise<T> {
    const resource = await inStage(label, create);
    this.add(label, resource);
    return resource;
  }

  add(label: string, resource: Closable): void {
    this.opened.push({ label, resource });
  }

  /** Closes them all, last first, and returns the errors of those that failed to. */
  async close(): Promise<unknown[]> {
    const errors: unknown[] = [];
    for (const { label, resource } of this.opened.splice(0).reverse()) {
      await inStage(label, () => resource.close?.()).catch((error: unknown) => errors.push(error));
    }
    return errors;
  }
}
