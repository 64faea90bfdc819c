import type { Client, token } from "cassandra-driver";
import { ascending } from "../codecs/order.ts";
import { hasMurmur3Tokens } from "../protocol/driver-patches.ts";
import type { Routing } from "../protocol/transport.ts";
import type { Session } from "./session.ts";

const ANY_NODE: Routing = {};

/** Finds the replicas of a Murmur3 token. Tokens with the same replicas get the same `Routing` object. */
export class Ring {
  private ranges: Set<token.TokenRange> | undefined;
  /** The end token of each range, in ascending order. `owners` has the replicas of the same ranges. */
  private ends = new Float64Array(0);
  private owners: readonly Routing[] = [];

  constructor(private readonly session: Pick<Session, "client" | "keyspace">) {}

  /** Rebuilds the ring if the driver has new token ranges, which happens when nodes join, leave or move. */
  refresh(): void {
    const { client, keyspace } = this.session;
    const ranges = client.metadata.getTokenRanges();
    if (ranges === this.ranges) return;
    this.ranges = ranges;

    const tokens = ringTokens(client) ?? [];
    const byNodes = new Map<string, Routing>();
    this.ends = Float64Array.from(tokens, Number);
    this.owners = tokens.map((end) => {
      const routingKey = client.metadata.newToken(String(end));
      const addresses = client.metadata.getReplicas(keyspace, routingKey)?.map((host) => host.address);
      const nodes = String(addresses?.sort());
      if (!byNodes.has(nodes)) byNodes.set(nodes, { keyspace, routingKey });
      return byNodes.get(nodes) as Routing;
    });
  }

  replicasOf(token: number): Routing {
    const { ends, owners } = this;
    let low = 0;
    for (let high = ends.length; low < high; ) {
      const middle = (low + high) >> 1;
      if ((ends[middle] as number) < token) low = middle + 1;
      else high = middle;
    }
    // A token after the last end belongs to the first range, which wraps around the ring.
    return owners[low % owners.length] ?? ANY_NODE;
  }
}

/** The end token of each range, in ascending order. Undefined for a partitioner other than Murmur3. */
export function ringTokens(client: Client): bigint[] | undefined {
  if (!hasMurmur3Tokens(client)) return undefined;
  const tokens = client.hosts.values().flatMap((host) => host.tokens?.map(BigInt) ?? []);
  return tokens.sort(ascending);
}
