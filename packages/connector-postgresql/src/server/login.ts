import { readFile } from "node:fs/promises";
import type { ConnectionOptions } from "node:tls";
import { messageOf } from "@outfall/connector-api";
import pg from "pg";
import findPassword from "pgpass";
import type { Address } from "./address.ts";

export class MissingPassword extends Error {
  constructor() {
    super('the server needs a password; set the option "password", or the environment variable PGPASSWORD');
  }
}

export interface Purpose {
  /** Shown in `pg_stat_activity`. It takes precedence over the parameter ApplicationName. */
  readonly applicationName?: string;
  readonly isReplication?: boolean;
}

/** Connects as the JDBC driver does: unless `sslmode` says otherwise, with TLS if the server offers it. */
export async function logIn(address: Address, purpose: Purpose): Promise<pg.Client> {
  const { sslMode } = address;
  if (sslMode === "disable") return connect(address, purpose, false);
  return connect(address, purpose, await tlsOptions(address)).catch((error: unknown) => {
    const isOptional = sslMode === "prefer" || sslMode === "allow";
    if (!isOptional || !/does not support SSL|pg_hba\.conf.*SSL/.test(messageOf(error))) throw error;
    return connect(address, purpose, false);
  });
}

async function tlsOptions({ sslMode, parameters }: Address): Promise<ConnectionOptions> {
  const paths = [parameters.sslrootcert, parameters.sslcert, parameters.sslkey];
  const [ca, cert, key] = await Promise.all(paths.map((path) => path && readFile(path)));
  return {
    ca,
    cert,
    key,
    passphrase: parameters.sslpassword,
    // As in psql, a given root certificate is always checked.
    rejectUnauthorized: sslMode.startsWith("verify") || ca !== undefined,
    ...(sslMode !== "verify-full" && { checkServerIdentity: () => undefined }),
  };
}

async function connect(address: Address, purpose: Purpose, ssl: ConnectionOptions | false): Promise<pg.Client> {
  const { host, port, database, user, password, parameters, timeoutMs } = address;
  const client: pg.Client = new pg.Client({
    host,
    port,
    database,
    user,
    async password() {
      const found =
        password ||
        process.env.PGPASSWORD ||
        (await new Promise<string | undefined>((done) => findPassword(client, done)));
      if (!found) throw new MissingPassword();
      return found;
    },
    ssl,
    enableChannelBinding: true,
    options: parameters.options,
    application_name: purpose.applicationName ?? parameters.ApplicationName ?? "outfall",
    connectionTimeoutMillis: timeoutMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
    ...(purpose.isReplication && { replication: "database" }),
  });
  // Without a listener, an error on an idle connection would end the process. The next query reports the loss.
  client.on("error", () => {});
  await client.connect().catch((error: unknown) => {
    client.connection.stream.destroy();
    throw error;
  });
  return client;
}
