import { setMaxListeners } from "node:events";
import type { Client } from "cassandra-driver";
import { Retrier, type RetryContext } from "../../cluster/retry.ts";
import { Ring } from "../../cluster/ring.ts";
import type { Session } from "../../cluster/session.ts";
import type { BatchSettings } from "../../protocol/frames.ts";
import type { Answer, Page, Routing } from "../../protocol/transport.ts";
import { Concurrency } from "./concurrency.ts";
import { RequestWindow } from "./request-window.ts";

const REQUESTS_PER_NODE = 128;
/** Stays below the 2,048 requests that one connection can carry, even if all requests go to one node. */
const MAX_REQUESTS = 1024;
const BURST = 32;
const MAX_BYTES = 8 * 1024 * 1024;
const MAX_SERVER_WARNINGS = 5;

export interface Write {
  readonly frame: Buffer;
  readonly routing: Routing;
  /** Takes over after the first attempt has failed. */
  recover(failure: unknown): Promise<void>;
  /** Called when no attempt can send the frame any more. */
  release(): void;
}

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
  submit(bytes: number, work: () => Promise<void>): Promise<void> | undefined {
    const { backlog } = this.limits;
    if (backlog.tryEnter(bytes)) return void this.start(bytes, work);
    return backlog.enter(bytes).then(() => this.start(bytes, work));
  }

  /** Like `submit`, for the usual request of a load. A write that neither waits nor fails makes no promise. */
  submitWrite(write: Write): Promise<void> | undefined {
    const { backlog } = this.limits;
    if (backlog.tryEnter(write.frame.length)) return void this.startWrite(write);
    return backlog.enter(write.frame.length).then(() => this.startWrite(write));
  }

  /** Makes one attempt. Run it with `retrier`. */
  async write(frame: Buffer, routing: Routing): Promise<void> {
    const send = (): Promise<Answer> =>
      new Promise((succeed, fail) => this.session.transport.batch({ frame, routing, succeed, fail }));
    this.logWarnings((await this.throttled(send)).warnings);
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

  private start(bytes: number, work: () => Promise<void>): void {
    this.running++;
    this.endAfter(work(), bytes);
    this.signal.throwIfAborted();
  }

  private startWrite(write: Write): void {
    const { frame, routing } = write;
    const { concurrency } = this.limits;
    if (this.context.metrics || this.signal.aborted || !concurrency.tryEnter()) {
      this.start(frame.length, () => this.write(frame, routing).catch(write.recover).then(write.release));
      return;
    }
    const { cuts } = concurrency;
    this.session.transport.batch({
      frame,
      routing,
      succeed: ({ warnings }) => {
        this.logWarnings(concurrency.succeed(warnings));
        write.release();
        this.end(frame.length);
      },
      fail: (error) => {
        concurrency.fail(error, cuts);
        this.endAfter(write.recover(error).then(write.release), frame.length);
      },
    });
    this.running++;
  }

  private endAfter(work: Promise<void>, bytes: number): void {
    work.catch((error: unknown) => this.stop.abort(error)).then(() => this.end(bytes));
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
