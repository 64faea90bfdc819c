import type { Client } from "cassandra-driver";

const REQUESTS_PER_NODE = 128;
/** Even if all go to one node, they stay below the 2,048 that a connection can carry. */
const MAX_REQUESTS = 1024;
const MAX_BYTES = 16 * 1024 * 1024;

/** Bounds the requests in flight, by count and by bytes. Each writer waits with one request at most. */
export class RequestWindow {
  private requests = 0;
  private bytes = 0;
  private readonly waiting: { bytes: number; admit: () => void }[] = [];

  constructor(
    private readonly maxRequests: number,
    private readonly maxBytes: number,
  ) {}

  /** Resolves, in the order of the calls, when the request may be sent. `leave` must follow. */
  enter(bytes: number): Promise<void> {
    return new Promise((admit) => {
      this.waiting.push({ bytes, admit });
      this.admitWaiting();
    });
  }

  leave(bytes: number): void {
    this.requests--;
    this.bytes -= bytes;
    this.admitWaiting();
  }

  private admitWaiting(): void {
    for (let next = this.waiting[0]; next && this.hasRoomFor(next.bytes); next = this.waiting[0]) {
      this.waiting.shift();
      this.requests++;
      this.bytes += next.bytes;
      next.admit();
    }
  }

  private hasRoomFor(bytes: number): boolean {
    return this.requests === 0 || (this.requests < this.maxRequests && this.bytes + bytes <= this.maxBytes);
  }
}

const windows = new WeakMap<Client, RequestWindow>();

/** One window for all writers of a client, so that more tables or subtasks put no more load on the cluster. */
export function sharedWindow(client: Client): RequestWindow {
  const window =
    windows.get(client) ??
    new RequestWindow(Math.min(MAX_REQUESTS, REQUESTS_PER_NODE * client.hosts.length), MAX_BYTES);
  windows.set(client, window);
  return window;
}
