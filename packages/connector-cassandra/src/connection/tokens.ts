import type { Client } from "cassandra-driver";
import { hasMurmur3Tokens } from "./driver-internals.ts";

export function ascending<T>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}

/** The token that ends each range of the ring, in ascending order. Nothing for a partitioner other than Murmur3. */
export function ringTokens(client: Client): bigint[] | undefined {
  if (!hasMurmur3Tokens(client)) return undefined;
  const tokens = client.hosts.values().flatMap((host) => host.tokens?.map(BigInt) ?? []);
  return tokens.sort(ascending);
}
