import { setTimeout as sleep } from "node:timers/promises";
import { type Logger, messageOf } from "@outfall/connector-api";
import type { JobEvent, Listener } from "@outfall/connector-api/host";

const MOST_WAITING = 10_000;
const LAST_WAIT_MS = 5000;

/** Delivers events to one listener, in order. A listener that fails or is slow causes only a warning. */
export class ListenerQueue {
  private last: Promise<void> = Promise.resolve();
  private waiting = 0;
  private failed = 0;
  private dropped = 0;

  constructor(
    private readonly listener: Pick<Listener, "name" | "onEvent">,
    private readonly logger: Logger,
  ) {}

  push(event: JobEvent): void {
    if (this.waiting >= MOST_WAITING && event.type !== "job-ended") {
      if (this.dropped++ === 0) this.warn(`is ${MOST_WAITING} events behind, and misses some`);
      return;
    }
    this.waiting++;
    this.last = this.last.then(() => this.deliver(event));
  }

  async close(): Promise<void> {
    const done = new AbortController();
    // The race handles the timer's rejection.
    await Promise.race([this.last, sleep(LAST_WAIT_MS, undefined, { signal: done.signal })]);
    done.abort();
    if (this.waiting > 0) this.warn(`did not take its last ${this.waiting} events within ${LAST_WAIT_MS} ms`);
    if (this.failed > 1) this.warn(`failed on ${this.failed} events`);
    if (this.dropped > 0) this.warn(`missed ${this.dropped} events`);
  }

  private async deliver(event: JobEvent): Promise<void> {
    try {
      await this.listener.onEvent(structuredClone(event));
    } catch (error) {
      if (this.failed++ === 0) this.warn(`failed on ${event.type}: ${messageOf(error)}`);
    }
    this.waiting--;
  }

  private warn(what: string): void {
    this.logger.warn(`The listener ${this.listener.name} ${what}.`);
  }
}
