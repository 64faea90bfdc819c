import type { token } from "cassandra-driver";
import type { Routing } from "../connection/driver-internals.ts";
import type { Session } from "../connection/session.ts";
import { ringTokens } from "../connection/tokens.ts";

/** The nodes that hold some token ranges, named by any of those tokens. There is one object for each set of nodes. */
export type Replicas = Routing;

const ANY_NODE: Replicas = {};

/** Tells which nodes hold a Murmur3 token. */
export class Ring {
  private ranges: Set<token.TokenRange> | undefined;
  /** The end of each range, in ascending order, and the range's replicas. */
  private ends = new Float64Array(0);
  private owners: readonly Replicas[] = [];

  constructor(private readonly session: Pick<Session, "client" | "keyspace">) {}

  /** Catches up with the driver, which makes a new set of ranges when nodes join, leave or move. */
  refresh(): void {
    const { client, keyspace } = this.session;
    const ranges = client.metadata.getTokenRanges();
    if (ranges === this.ranges) return;
    this.ranges = ranges;

    const tokens = ringTokens(client) ?? [];
    const byNodes = new Map<string, Replicas>();
    this.ends = Float64Array.from(tokens, Number);
    this.owners = tokens.map((end) => {
      const routingKey = client.metadata.newToken(String(end));
      const addresses = client.metadata.getReplicas(keyspace, routingKey)?.map((host) => host.address);
      const nodes = String(addresses?.sort());
      if (!byNodes.has(nodes)) byNodes.set(nodes, { keyspace, routingKey });
      return byNodes.get(nodes) as Replicas;
    });
  }

  replicasOf(token: number): Replicas {
    const { ends, owners } = this;
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as number) < token) low = middle + 1;
      else high = middle;
    }
    // The first range wraps round the ring.
    return owners[low] ?? owners[0] ?? ANY_NODE;
  }
}
