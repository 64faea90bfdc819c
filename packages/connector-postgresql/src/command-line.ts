import { createHash } from "node:crypto";
import { unescape as decodePercent } from "node:querystring";
import type { CommandLine, Endpoint, EndpointRequest } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { parseAddress } from "./server/address.ts";
import { logIn, MissingPassword } from "./server/login.ts";

const USAGE = "postgres://[USER@]HOST[:PORT]/DATABASE/[SCHEMA.]TABLE";
const LOGIN = "(login: PGUSER, PGPASSWORD or ~/.pgpass)";
const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^/]*)@)?([^/?#]*)\/([^/?#]+)(?:\/([^/?#]*))?\/?(\?[^#]*)?$/i;
const PROBE_TIMEOUT_MS = 5000;
const MAX_SLOT_NAME = 63;

interface Location {
  /** The JDBC form. */
  readonly url: string;
  readonly database: string;
  readonly user?: string;
  readonly table?: string;
}

export const sourceCommandLine: CommandLine = {
  usage: `${USAGE} ${LOGIN}`,
  commonOptions: ["query", "where_condition", "partition_column"],
  aliases: { where: "where_condition" },
  followWith: "Postgres-CDC",
  async resolve(request) {
    const location = parseLocation(request, ["query", "table_path", "table_list"]);
    const { url, user, table } = location;
    return {
      options: { url, user, table_path: table },
      secrets: await findSecrets(location, request),
      isOrdered: true,
      isTableSet: request.given.table_list !== undefined,
    };
  },
};

export const cdcCommandLine: CommandLine = {
  usage: `${USAGE} ${LOGIN}`,
  commonOptions: ["slot.name", "startup.mode"],
  async resolve(request) {
    const location = parseLocation(request, ["table-names"]);
    const { url, user, table } = location;
    const options = {
      "base-url": url,
      username: user,
      "table-names": table && [table],
      "slot.name": slotName(location, request),
    };
    return { options, secrets: await findSecrets(location, request) };
  },
};

export const sinkCommandLine: CommandLine = {
  usage: `${USAGE} ${LOGIN}`,
  commonOptions: ["primary_keys", "query", "is_exactly_once"],
  async resolve(request) {
    const { command, overwrite, given } = request;
    const location = parseLocation(request, ["query", "table"]);
    if (overwrite && given.query)
      throw optionError([], '--overwrite cannot be used with "query".', "Empty the table yourself.");
    const { url, user, table } = location;
    const mode = command === "delete" ? { delete_rows: true } : overwrite ? { data_save_mode: "DROP_DATA" } : {};
    return {
      options: { url, user, table: given.query ? undefined : table, ...mode },
      secrets: await findSecrets(location, request),
    };
  },
};

/** The URL may end after the database if one of these options is given. */
function parseLocation(
  { locations: [text = "", other], given }: EndpointRequest,
  instead: readonly string[],
): Location {
  if (other !== undefined)
    throw optionError([], "A command reads one PostgreSQL URL.", "Use one command for each table.");
  const [, user, host, database, table, parameters = ""] = URL_PARTS.exec(text) ?? [];
  if (!database || !(table || instead.some((option) => given[option]))) {
    throw optionError([], "The PostgreSQL URL is not complete or not valid.", `Write it as ${USAGE}.`);
  }
  const { PGHOST = "", PGPORT } = process.env;
  const server = host || PGHOST;
  return {
    url: `jdbc:postgresql://${server}${PGPORT && !/:\d+$/.test(server) ? `:${PGPORT}` : ""}/${database}${parameters}`,
    database: decodePercent(database),
    user: user ? decodePercent(user) : undefined,
    table: table ? decodePercent(table) : undefined,
  };
}

/** Slots are shared by all databases of a server. A name that had to be changed gets a hash, so that it stays unique. */
function slotName({ url, database, table }: Location, { given }: EndpointRequest): string {
  const schema = new URLSearchParams(url.split("?")[1]).get("currentSchema") ?? "public";
  const prefix = schema === "public" || table?.includes(".") ? "" : `${schema}.`;
  const wanted = `outfall_${database}_${prefix}${table ?? given["table-names"]}`;
  const plain = wanted.toLowerCase().replace(/[^a-z0-9_]+/g, "_");
  if (plain === wanted.replace(".", "_") && plain.length <= MAX_SLOT_NAME) return plain;
  const hash = createHash("sha256").update(wanted).digest("hex").slice(0, 8);
  return `${plain.slice(0, MAX_SLOT_NAME - hash.length - 1)}_${hash}`;
}

/** The runner asks for the password only if the server wants one that is not known. */
async function findSecrets({ url, user }: Location, { given }: EndpointRequest): Promise<Endpoint["secrets"]> {
  const secrets = { password: "PGPASSWORD" };
  if (given.password || process.env.PGPASSWORD) return secrets;
  const name = (given.user ?? given.username ?? user) as string | undefined;
  const address = parseAddress({ url, option: "url", user: name, timeoutMs: PROBE_TIMEOUT_MS });
  // The job reports any other failure to connect.
  return logIn(address, {}).then(
    (client) => client.end().then(() => undefined),
    (error: unknown) => (error instanceof MissingPassword ? secrets : undefined),
  );
}
