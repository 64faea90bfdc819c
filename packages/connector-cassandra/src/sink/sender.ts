import { setMaxListeners } from "node:events";
import type { Context } from "@outfall/connector-api";
import type { Client } from "cassandra-driver";
import { displayName } from "../connection/catalog.ts";
import { sendBatch } from "../connection/driver-internals.ts";
import { Retrier } from "../connection/retry.ts";
import { type RequestWindow, sharedWindow } from "./request-window.ts";
import type { Replicas } from "./ring.ts";
import type { Target } from "./target.ts";

const MOST_SERVER_WARNINGS = 5;

export interface Request {
  readonly frame: Buffer;
  readonly replicas: Replicas;
  /** Changes the frame so that it is safe to send once more. */
  readonly beforeRetry?: () => void;
}

/** Keeps requests in flight until each is acknowledged. Once one has failed for good, every call throws its error. */
export class Sender {
  private readonly inFlight = new Set<Promise<void>>();
  private readonly stop = new AbortController();
  private readonly signal: AbortSignal;
  private readonly window: RequestWindow;
  private readonly retrier: Retrier;
  private serverWarnings = 0;

  constructor(
    private readonly client: Client,
    { table, batchType }: Pick<Target, "table" | "batchType">,
    private readonly context: Context,
  ) {
    this.signal = AbortSignal.any([context.signal, this.stop.signal]);
    setMaxListeners(0, this.signal);
    this.window = sharedWindow(client);
    const activity = `Writing to ${displayName(table)}`;
    this.retrier = new Retrier(activity, { logger: context.logger, signal: this.signal }, batchType !== "COUNTER");
  }

  /** Resolves when the request is on its way, which may have to wait for earlier ones. */
  async send(request: Request): Promise<void> {
    await this.window.enter(request.frame.length);
    const delivery = this.deliver(request).then(() => {
      this.inFlight.delete(delivery);
    });
    this.inFlight.add(delivery);
    this.signal.throwIfAborted();
  }

  /** Resolves when the server has acknowledged every request so far. */
  async drain(): Promise<void> {
    await Promise.all(this.inFlight);
    this.signal.throwIfAborted();
  }

  /** Gives up all retries, and waits for what the server is still working on. */
  async close(): Promise<void> {
    this.stop.abort(new Error("The writer is closed."));
    await Promise.all(this.inFlight);
  }

  private async deliver({ frame, replicas, beforeRetry }: Request): Promise<void> {
    try {
      this.signal.throwIfAborted();
      const { info } = await this.retrier.run((earlierAttempts) => {
        if (earlierAttempts > 0) beforeRetry?.();
        return sendBatch(this.client, frame, replicas.routingToken);
      });
      for (const warning of info.warnings ?? []) {
        if (this.serverWarnings++ < MOST_SERVER_WARNINGS) this.context.logger.warn(`The server warns: ${warning}`);
      }
    } catch (error) {
      this.stop.abort(error);
    } finally {
      this.window.leave(frame.length);
    }
  }
}
