import type { Session } from "../connection/session.ts";

/** Returns a function that names the nodes holding a partition. Partitions on the same nodes get the same name. */
export function replicaNamer({ client, keyspace }: Session): (routingKey: Buffer) => string {
  // The driver keeps one list for each token range, until the ring changes.
  const names = new WeakMap<object, string>();
  return (routingKey) => {
    const replicas = client.getReplicas(keyspace, routingKey);
    if (!replicas) return "";
    let name = names.get(replicas);
    if (name === undefined) {
      const addresses = replicas.map((host) => host.address);
      name = addresses.sort().join();
      names.set(replicas, name);
    }
    return name;
  };
}
