import { Client, type ClientOptions } from "cassandra-driver";

export const LOGIN = { username: "cassandra", password: "cassandra" } as const;

/** `host:port` */
export type Address = string;

const SLOW_SCHEMA_CHANGE_MS = 60_000;
/** A busy node can miss a schema change, and then fetches it about a minute later. The driver's default is 10. */
const SCHEMA_AGREEMENT_SECONDS = 180;

/** The plain driver, which checks results independently of Outfall's own codecs. */
export async function connect(address: Address, more: ClientOptions = {}): Promise<Client> {
  const client = new Client({
    contactPoints: [address],
    protocolOptions: {
      port: Number(address.split(":").at(-1)),
      maxSchemaAgreementWaitSeconds: SCHEMA_AGREEMENT_SECONDS,
    },
    localDataCenter: "datacenter1",
    credentials: LOGIN,
    encoding: { map: Map },
    refreshSchemaDelay: 0,
    socketOptions: { readTimeout: SLOW_SCHEMA_CHANGE_MS },
    ...more,
  });
  await client.connect().catch((error: unknown) => client.shutdown().then(() => Promise.reject(error)));
  return client;
}
