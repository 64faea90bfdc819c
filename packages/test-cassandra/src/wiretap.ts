import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import type { Address } from "./client.ts";

const HEADER_BYTES = 9;
const OPCODES: Readonly<Record<number, Frame["type"]>> = { 7: "query", 9: "prepare", 10: "execute", 13: "batch" };

/** A request in protocol version 4. */
export interface Frame {
  readonly type: "query" | "prepare" | "execute" | "batch" | "other";
  readonly body: Buffer;
  /** Counts the proxy's connections from 1. */
  readonly connection: number;
}

/** A proxy between a client and a real node. It records requests, and can break the connection at a chosen moment. */
export class Wiretap {
  readonly requests: Frame[] = [];
  mostBatchesInFlight = 0;
  /** Called when the node answers a request. `cut` closes the connection, so the client never gets the answer. */
  onResponse: (request: Frame) => "pass" | "cut" | Promise<"pass" | "cut"> = () => "pass";

  private batchesInFlight = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server: Server;

  private constructor(target: Address) {
    const { hostname, port } = new URL(`tcp://${target}`);
    this.server = createServer({ noDelay: true }, (client) =>
      this.relay(client, connect({ host: hostname, port: Number(port), noDelay: true })),
    );
  }

  static async open(target: Address, { host = "127.0.0.1", port = 0 } = {}): Promise<Wiretap> {
    const wiretap = new Wiretap(target);
    await once(wiretap.server.listen(port, host), "listening");
    return wiretap;
  }

  get address(): Address {
    const { address, family, port } = this.server.address() as AddressInfo;
    return `${family === "IPv6" ? `[${address}]` : address}:${port}`;
  }

  get openSockets(): number {
    return [...this.sockets].filter((socket) => !socket.destroyed).length;
  }

  get batches(): Buffer[] {
    return this.requests.filter((request) => request.type === "batch").map((request) => request.body);
  }

  /** Breaks every connection, but still accepts new connections. */
  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  async close(): Promise<void> {
    this.cut();
    if (this.server.listening) await once(this.server.close(), "close");
  }

  private relay(client: Socket, node: Socket): void {
    const cut = (): void => {
      client.destroy();
      node.destroy();
    };
    for (const socket of [client, node]) {
      this.sockets.add(socket);
      socket.on("error", cut).on("close", cut);
    }
    const connection = this.sockets.size / 2;
    const unanswered = new Map<number, Frame>();
    onEachFrame(client, (bytes) => {
      const request = { type: OPCODES[bytes.readUInt8(4)] ?? "other", body: bytes.subarray(HEADER_BYTES), connection };
      this.requests.push(request);
      unanswered.set(bytes.readInt16BE(2), request);
      if (request.type === "batch") {
        this.mostBatchesInFlight = Math.max(this.mostBatchesInFlight, ++this.batchesInFlight);
      }
      node.write(bytes);
    });
    onEachFrame(node, async (bytes) => {
      const request = unanswered.get(bytes.readInt16BE(2));
      const decision = request ? await this.onResponse(request) : "pass";
      if (request?.type === "batch") this.batchesInFlight--;
      if (decision === "cut") cut();
      else client.write(bytes);
    });
  }
}

function onEachFrame(socket: Socket, handle: (frame: Buffer) => void): void {
  let pending = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= HEADER_BYTES && pending.length >= HEADER_BYTES + pending.readInt32BE(5)) {
      const length = HEADER_BYTES + pending.readInt32BE(5);
      handle(pending.subarray(0, length));
      pending = pending.subarray(length);
    }
  });
}
