import { ConnectorError, OptionsError, suggestChoice } from "@outfall/connector-api";
import { Client, errors, policies } from "cassandra-driver";
import type { ConnectionOptions } from "./config.ts";
import { connectOrClose, PROTOCOL_VERSION } from "./driver-internals.ts";
import { describeFailure, nodeErrors } from "./failures.ts";
import { matchName } from "./names.ts";

const FIRST_RECONNECT_MS = 200;
const LONGEST_RECONNECT_MS = 2000;
/** The driver cannot prepare a statement again once it has dropped it from its cache. */
const MAX_PREPARED = 100_000;

/** A share in a connected client. All readers and writers with the same connection options use one client. */
export interface Session {
  readonly client: Client;
  /** As the server spells it. */
  readonly keyspace: string;
  close(): Promise<void>;
}

const shared = new Map<string, { connecting: Promise<Client>; users: number }>();

export async function openSession(options: ConnectionOptions): Promise<Session> {
  const key = JSON.stringify([options.host, options.datacenter, options.keyspace, options.username, options.password]);
  const entry = shared.get(key) ?? { connecting: connect(options), users: 0 };
  shared.set(key, entry);
  entry.users++;
  const isLastToLeave = (): boolean => --entry.users === 0 && shared.delete(key);

  const client = await entry.connecting.catch((error: unknown) => {
    isLastToLeave();
    throw error;
  });
  return {
    client,
    keyspace: client.keyspace,
    close: async () => {
      if (isLastToLeave()) await client.shutdown();
    },
  };
}

export async function withSession<T>(options: ConnectionOptions, use: (session: Session) => Promise<T>): Promise<T> {
  const session = await openSession(options);
  return use(session).finally(session.close);
}

async function connect(options: ConnectionOptions): Promise<Client> {
  const { host, datacenter, username, password } = options;
  const client = new Client({
    contactPoints: host.map((point) => `${point.host}:${point.port}`),
    localDataCenter: datacenter,
    credentials: username && password ? { username, password } : undefined,
    // The nodes that the driver discovers are reached on this port.
    protocolOptions: { port: host[0]?.port, maxVersion: PROTOCOL_VERSION },
    policies: {
      // Only our own code knows when a request is safe to send again.
      retry: new policies.retry.FallthroughRetryPolicy(),
      reconnection: new policies.reconnection.ExponentialReconnectionPolicy(FIRST_RECONNECT_MS, LONGEST_RECONNECT_MS),
    },
    maxPrepared: MAX_PREPARED,
    monitorReporting: { enabled: false },
  });
  try {
    await connectOrClose(client).catch((error: unknown) => {
      throw explainConnectFailure(error, options);
    });
    client.keyspace = findKeyspace(client, options.keyspace);
    return client;
  } catch (error) {
    await client.shutdown();
    throw error;
  }
}

function findKeyspace(client: Client, written: string): string {
  const names = Object.keys(client.metadata.keyspaces).sort();
  const name = matchName(written, names);
  if (name !== undefined) return name;
  const own = names.filter((keyspace) => !/^system(_|$)/.test(keyspace));
  const suggestion = `Outfall never creates schema. ${suggestChoice(written, own)}`;
  throw new OptionsError({ path: ["keyspace"], message: `The keyspace "${written}" does not exist.`, suggestion });
}

function explainConnectFailure(cause: unknown, { host, datacenter, username }: ConnectionOptions): Error {
  const causes = [cause, ...nodeErrors(cause).map(([, error]) => error)];
  const wrongDatacenter = causes.find(
    (error) => error instanceof errors.ArgumentError && /datacenter/i.test(error.message),
  );
  if (wrongDatacenter) {
    const known = /\[(.*)\]/.exec(describeFailure(wrongDatacenter))?.[1]?.split(/,\s*/) ?? [];
    const message = `The cluster has no datacenter "${datacenter}".`;
    return new OptionsError({ path: ["datacenter"], message, suggestion: suggestChoice(datacenter, known) });
  }
  const refused = nodeErrors(cause).find(([, error]) => error instanceof errors.AuthenticationError);
  if (refused) {
    const [address, error] = refused;
    const message = username
      ? `${address} refused the login: ${describeFailure(error)}. Check "username" and "password".`
      : `${address} requires a login. Set "username" and "password".`;
    return new ConnectorError(message, { cause });
  }
  const addresses = host.map((point) => `${point.host}:${point.port}`).join(", ");
  const message = `Cannot connect to ${addresses}: ${describeFailure(cause)}. Check "host", and that Cassandra is running.`;
  return new ConnectorError(message, { cause, transient: true });
}
