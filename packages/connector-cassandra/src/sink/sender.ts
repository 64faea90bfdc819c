import { setMaxListeners } from "node:events";
import type { Client } from "cassandra-driver";
import { executePage, type Page, type Routing, sendBatch } from "../connection/driver-internals.ts";
import { Retrier, type RetryContext } from "../connection/retry.ts";
import { Concurrency } from "./concurrency.ts";
import { RequestWindow } from "./request-window.ts";

const REQUESTS_PER_NODE = 128;
/** Even if all go to one node, they stay below the 2,048 that a connection can carry. */
const MAX_REQUESTS = 1024;
const BURST = 32;
const MAX_BYTES = 8 * 1024 * 1024;
const MOST_SERVER_WARNINGS = 5;

/** One for all writers of a client, so that more tables or subtasks put no more load on the cluster. */
interface Load {
  /** All that is not acknowledged yet, also while it waits for another attempt. It bounds the memory. */
  readonly backlog: RequestWindow;
  readonly concurrency: Concurrency;
}

const loads = new WeakMap<Client, Load>();

function loadOf(client: Client): Load {
  const most = Math.min(MAX_REQUESTS, REQUESTS_PER_NODE * client.hosts.length);
  const load = loads.get(client) ?? {
    backlog: new RequestWindow(most, MAX_BYTES, BURST),
    concurrency: new Concurrency(most),
  };
  loads.set(client, load);
  return load;
}

/** Runs work in the background until it is acknowledged. Once some has failed for good, every call throws its error. */
export class Sender {
  readonly retrier: Retrier;
  readonly signal: AbortSignal;
  private readonly inFlight = new Set<Promise<void>>();
  private readonly stop = new AbortController();
  private readonly load: Load;
  private serverWarnings = 0;

  /** `activity` starts the messages, as in "Writing to shop.orders". */
  constructor(
    private readonly client: Client,
    activity: string,
    private readonly context: RetryContext,
    isSafeToRepeat = true,
  ) {
    this.signal = AbortSignal.any([context.signal, this.stop.signal]);
    setMaxListeners(0, this.signal);
    this.load = loadOf(client);
    this.retrier = new Retrier(activity, { ...context, signal: this.signal }, isSafeToRepeat);
  }

  /** Resolves when the work has begun, which may have to wait for earlier work. `bytes` is what it holds. */
  async launch(bytes: number, work: () => Promise<void>): Promise<void> {
    const { backlog } = this.load;
    await backlog.enter(bytes);
    const end = (): void => {
      backlog.leave(bytes);
      this.inFlight.delete(running);
    };
    const running = work().then(end, (error: unknown) => {
      this.stop.abort(error);
      end();
    });
    this.inFlight.add(running);
    this.signal.throwIfAborted();
  }

  /** One attempt. */
  async write(frame: Buffer, routing: Routing): Promise<void> {
    const { info } = await this.inTurn(() => sendBatch(this.client, frame, routing));
    for (const warning of info.warnings ?? []) {
      if (this.serverWarnings++ < MOST_SERVER_WARNINGS) this.context.logger.warn(`The server warns: ${warning}`);
    }
  }

  /** One attempt. */
  read(frame: Buffer, routing: Routing): Promise<Page> {
    return this.inTurn(() => executePage(this.client, frame, routing));
  }

  /** Resolves when all work so far is done. */
  async drain(): Promise<void> {
    await Promise.all(this.inFlight);
    this.signal.throwIfAborted();
  }

  /** Gives up all retries, and waits for what the server is still working on. */
  async close(): Promise<void> {
    this.stop.abort(new Error("The sink is closed."));
    await Promise.all(this.inFlight);
  }

  private inTurn<T>(request: () => Promise<T>): Promise<T> {
    return this.load.concurrency.run(() => {
      this.signal.throwIfAborted();
      const { metrics } = this.context;
      if (!metrics) return request();
      const startedAt = performance.now();
      return request().finally(() => metrics.timeRequest(performance.now() - startedAt));
    });
  }
}
