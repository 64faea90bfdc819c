import type { WorkerEvent } from "./channel.ts";

/** The main thread is busy with its own task. If the worker waited for every answer, it would sit idle. */
const MOST_UNANSWERED = 16;

/** Sends a worker's events in order, in one message for each turn of the event loop. */
export class Outbox {
  private events: WorkerEvent[] = [];
  /** The latest sends, oldest first. These promises never reject. */
  private readonly recent: Promise<void>[] = [];
  private overdue: Promise<unknown> = Promise.resolve();
  private failure: { readonly error: unknown } | undefined;

  constructor(private readonly send: (events: readonly WorkerEvent[]) => Promise<void>) {}

  push(event: WorkerEvent): void {
    if (this.events.push(event) === 1) setImmediate(() => this.flush());
  }

  /** Waits while over `MOST_UNANSWERED` sends have no answer. This and `drain` throw any error from the main thread. */
  async keepUp(): Promise<void> {
    await this.overdue;
    if (this.failure) throw this.failure.error;
  }

  /** Resolves when the host has taken every event so far. */
  async drain(): Promise<void> {
    this.flush();
    await Promise.all(this.recent);
    await this.keepUp();
  }

  private flush(): void {
    if (this.events.length === 0) return;
    const sent = this.send(this.events).catch((error: unknown) => {
      this.failure ??= { error };
    });
    this.events = [];
    if (this.recent.push(sent) <= MOST_UNANSWERED) return;
    const oldest = this.recent.shift();
    this.overdue = this.overdue.then(() => oldest);
  }
}
