import { setMaxListeners } from "node:events";
import type { Client } from "cassandra-driver";
import { Retrier, type RetryContext } from "../../cluster/retry.ts";
import { Ring } from "../../cluster/ring.ts";
import type { Session } from "../../cluster/session.ts";
import type { BatchSettings } from "../../protocol/frames.ts";
import type { Page, Routing } from "../../protocol/transport.ts";
import { Concurrency } from "./concurrency.ts";
import { RequestWindow } from "./request-window.ts";

const REQUESTS_PER_NODE = 128;
/** Stays below the 2,048 requests that one connection can carry, even if all requests go to one node. */
const MAX_REQUESTS = 1024;
const BURST = 32;
const MAX_BYTES = 8 * 1024 * 1024;
const MAX_SERVER_WARNINGS = 5;

/** Shared by all writers of a client, so that more tables or subtasks do not put more load on the cluster. */
interface SharedLimits {
  /** All unacknowledged requests, including requests that wait for a retry. Limits the memory. */
  readonly backlog: RequestWindow;
  readonly concurrency: Concurrency;
}

const limitsByClient = new WeakMap<Client, SharedLimits>();

function limitsOf(client: Client): SharedLimits {
  const max = Math.min(MAX_REQUESTS, REQUESTS_PER_NODE * client.hosts.length);
  const limits = limitsByClient.get(client) ?? {
    backlog: new RequestWindow(max, MAX_BYTES, BURST),
    concurrency: new Concurrency(max),
  };
  limitsByClient.set(client, limits);
  return limits;
}

/**
 * Sends requests in the background, with backpressure. After a permanent failure, every call throws that error.
 * A load makes a request for about ten rows, so a write that succeeds passes through no `async` function.
 */
export class Sender {
  readonly retrier: Retrier;
  readonly ring: Ring;
  readonly signal: AbortSignal;
  private running = 0;
  private readonly waitingForIdle: (() => void)[] = [];
  private readonly stop = new AbortController();
  private readonly limits: SharedLimits;
  private serverWarnings = 0;

  /** `activity` starts the messages, as in "Writing to shop.orders". */
  constructor(
    private readonly session: Session,
    readonly settings: BatchSettings,
    activity: string,
    private readonly context: RetryContext,
    isIdempotent = true,
  ) {
    this.signal = AbortSignal.any([context.signal, this.stop.signal]);
    setMaxListeners(0, this.signal);
    this.limits = limitsOf(session.client);
    this.ring = new Ring(session);
    this.retrier = new Retrier(activity, { ...context, signal: this.signal }, isIdempotent);
  }

  /**
   * Starts `work` once the backlog has room for `bytes` more. Returns a promise only if the caller must wait for that
   * room. The promise resolves when the work has started, not finished.
   */
  submit(bytes: number, work: () => Promise<void>, onSuccess?: () => void): Promise<void> | undefined {
    const { backlog } = this.limits;
    if (backlog.tryEnter(bytes)) return void this.start(bytes, work, onSuccess);
    return backlog.enter(bytes).then(() => this.start(bytes, work, onSuccess));
  }

  /** Makes one attempt. Run it with `retrier`, or give it a `recover` function for its failure. */
  write(frame: Buffer, routing: Routing, recover?: (error: unknown) => Promise<void>): Promise<void> {
    return this.throttled(() => this.session.transport.batch(frame, routing)).then(this.logWarnings, recover);
  }

  /** Makes one attempt at a single statement, and returns whether it was applied. Run it with `retrier`. */
  async modify(frame: Buffer, routing: Routing): Promise<boolean> {
    const { isApplied, warnings } = await this.throttled(() => this.session.transport.modify(frame, routing));
    this.logWarnings(warnings);
    return isApplied;
  }

  /** Makes one attempt. Run it with `retrier`. */
  read(frame: Buffer, token: number): Promise<Page> {
    return this.throttled(() => this.session.transport.execute(frame, this.ring.replicasOf(token)));
  }

  /** Resolves when all submitted work has finished. */
  async drain(): Promise<void> {
    await this.idle();
    this.signal.throwIfAborted();
  }

  /** Cancels all retries, waits for the requests in flight, and closes the session. */
  async close(): Promise<void> {
    this.stop.abort(new Error("The sink is closed."));
    await this.idle();
    await this.session.close();
  }

  private start(bytes: number, work: () => Promise<void>, onSuccess?: () => void): void {
    this.running++;
    work().then(
      () => {
        onSuccess?.();
        this.end(bytes);
      },
      (error: unknown) => {
        this.stop.abort(error);
        this.end(bytes);
      },
    );
    this.signal.throwIfAborted();
  }

  private end(bytes: number): void {
    this.limits.backlog.leave(bytes);
    if (--this.running === 0) for (const resolve of this.waitingForIdle.splice(0)) resolve();
  }

  private async idle(): Promise<void> {
    if (this.running > 0) await new Promise<void>((resolve) => this.waitingForIdle.push(resolve));
  }

  private readonly logWarnings = (warnings: readonly string[]): void => {
    for (const warning of warnings) {
      if (this.serverWarnings++ < MAX_SERVER_WARNINGS) this.context.logger.warn(`The server warns: ${warning}`);
    }
  };

  private throttled<T>(request: () => Promise<T>): Promise<T> {
    return this.limits.concurrency.run(() => {
      try {
        this.signal.throwIfAborted();
        const { metrics } = this.context;
        if (!metrics) return request();
        const startedAt = performance.now();
        return request().finally(() => metrics.timeRequest(performance.now() - startedAt));
      } catch (error) {
        return Promise.reject(error);
      }
    });
  }
}
