import { type Awaitable, type Logger, messageOf } from "@outfall/connector-api";
import { inStage } from "../failure.ts";

interface Closable {
  close?(): Awaitable<void>;
}

/** Opens something that is closed when the surrounding `withResources` ends. */
export type Open = <T extends Closable>(label: string, create: () => Awaitable<T>) => Promise<T>;

/** Closes all that `work` opened, last first. The first error is thrown, and any later one is logged. */
export async function withResources(logger: Logger, work: (open: Open) => Promise<void>): Promise<void> {
  const opened: { label: string; resource: Closable }[] = [];
  const errors: unknown[] = [];
  const note = (error: unknown): void => void errors.push(error);

  await work(async (label, create) => {
    const resource = await inStage(label, create);
    opened.push({ label, resource });
    return resource;
  }).catch(note);
  for (const { label, resource } of opened.reverse()) await inStage(label, () => resource.close?.()).catch(note);

  for (const error of errors.slice(1)) logger.warn(`While closing: ${messageOf(error)}`);
  if (errors.length > 0) throw errors[0];
}
