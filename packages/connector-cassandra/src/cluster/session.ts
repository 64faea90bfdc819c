import type { Awaitable, PlanContext } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import type { Client } from "cassandra-driver";
import { matchName } from "../codecs/names.ts";
import { DirectConnections } from "../protocol/driver-connections.ts";
import { driverTransport } from "../protocol/driver-transport.ts";
import { rethrowTransient } from "../protocol/errors.ts";
import type { CqlTransport } from "../protocol/transport.ts";
import { type ConnectionOptions, connectionShape } from "./config.ts";
import { connect, warnOfUnreachableNodes } from "./connect.ts";
import { withLogin } from "./credentials.ts";

/** A reference to a shared client. All sources and sinks with the same connection options use one client. */
export interface Session {
  /** For the schema and the topology. Rows go through `transport`. */
  readonly client: Client;
  readonly transport: CqlTransport;
  /** Spelled as on the server. The shared client has no default keyspace, so every statement must name it. */
  readonly keyspace: string;
  /** Absent without a login. */
  readonly role?: string;
  close(): Promise<void>;
}

const CLIENT_OPTIONS = Object.keys(connectionShape).filter((key) => key !== "keyspace") as (keyof ConnectionOptions)[];

const shared = new Map<string, { connecting: Promise<Client>; users: number; connections?: DirectConnections }>();

/** Opens a session for `create`, whose result must close the session. If `create` throws, this function closes it. */
export async function withNewSession<T>(
  given: ConnectionOptions,
  create: (session: Session) => Awaitable<T>,
): Promise<T> {
  const options = await withLogin(given);
  const key = JSON.stringify(CLIENT_OPTIONS.map((option) => options[option]));
  const entry = shared.get(key) ?? { connecting: connect(options), users: 0 };
  shared.set(key, entry);
  entry.users++;
  let client: Client | undefined;
  const close = async (): Promise<void> => {
    if (--entry.users > 0 || !shared.delete(key)) return;
    await entry.connections?.close();
    await client?.shutdown();
  };
  try {
    client = await entry.connecting;
    entry.connections ??= new DirectConnections(client);
    const keyspace = await findKeyspace(client, options.keyspace);
    const role = options.username || undefined;
    return await create({ client, transport: driverTransport(client, entry.connections), keyspace, role, close });
  } catch (error) {
    await close();
    rethrowTransient(error);
  }
}

/** The session stays open after planning, so that other plans, readers and writers reuse its client. */
export async function planWithSession<T>(
  options: ConnectionOptions,
  context: PlanContext,
  plan: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await withNewSession(options, (opened) => opened);
  context.keepOpen(session);
  warnOfUnreachableNodes(session.client, options, context.logger);
  return plan(session).catch(rethrowTransient);
}

export async function listKeyspaces(client: Client): Promise<string[]> {
  const { rows } = await client.execute("SELECT keyspace_name FROM system_schema.keyspaces", [], { fetchSize: 0 });
  return rows.map((row): string => row.keyspace_name).sort();
}

async function findKeyspace(client: Client, written: string): Promise<string> {
  const names = await listKeyspaces(client);
  const name = matchName(written, names);
  if (name !== undefined) return name;
  const own = names.filter((keyspace) => !/^system(_|$)/.test(keyspace));
  const suggestion = suggestChoice(written, own);
  throw optionError("keyspace", `The keyspace "${written}" does not exist.`, suggestion);
}
