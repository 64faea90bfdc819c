import { Client } from "cassandra-driver";

export const LOGIN = { username: "cassandra", password: "cassandra" } as const;

/** `host:port` */
export type Address = string;

const SLOW_SCHEMA_CHANGE_MS = 60_000;

/** The plain driver, which checks results independently of Outfall's own codecs. */
export async function connect(address: Address): Promise<Client> {
  const client = new Client({
    contactPoints: [address],
    localDataCenter: "datacenter1",
    credentials: LOGIN,
    encoding: { map: Map },
    refreshSchemaDelay: 0,
    socketOptions: { readTimeout: SLOW_SCHEMA_CHANGE_MS },
  });
  await client.connect();
  return client;
}
