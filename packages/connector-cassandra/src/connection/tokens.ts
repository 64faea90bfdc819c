import type { Client } from "cassandra-driver";
import { ascending } from "../types/ascending.ts";
import { hasMurmur3Tokens } from "./driver-internals.ts";

/** The token that ends each range of the ring, in ascending order. Nothing for a partitioner other than Murmur3. */
export function ringTokens(client: Client): bigint[] | undefined {
  if (!hasMurmur3Tokens(client)) return undefined;
  const tokens = client.hosts.values().flatMap((host) => host.tokens?.map(BigInt) ?? []);
  return tokens.sort(ascending);
}
