import { unescape as decodePercent } from "node:querystring";
import type { CommandLine, Endpoint, EndpointRequest, OptionsError } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
import { cqlshTls, findCqlshLogin } from "./cluster/credentials.ts";
import { matchName } from "./codecs/names.ts";
import { tablesOf } from "./sink/statement/text.ts";
import { outlineSelect } from "./source/select-text.ts";

const USAGE = "cassandra://[USER@]HOST[:PORT]/KEYSPACE/TABLE";
const LOGIN = "(login: CASSANDRA_USERNAME, CASSANDRA_PASSWORD)";
/** Not `new URL`, which refuses a list of hosts with ports. */
const URL_PARTS = /^cassandra:\/\/(?:([^/]*)@)?([^/?#]*)\/([^/?#]+)(?:\/([^/?#]*))?\/?$/i;
const EACH_TABLE = "${table_name}";
/** With one of these options, the result would not be an exact copy. */
const NOT_FOR_MIGRATIONS =
  /^(cql|table|columns|fields|time_columns|partition_key_only|preserve_timestamps|delete_rows|counter_mode|ignore_nulls|output\..*)$/;
const CONNECTION_OPTIONS = ["consistency_level", "datacenter", "tls"];

export const sourceCommandLine: CommandLine = {
  usage: `${USAGE} ${LOGIN}`,
  commonOptions: ["cql", "where", "written_after", "time_columns", ...CONNECTION_OPTIONS],
  canMigrate: true,
  async resolve(request) {
    const { command, given, columns } = request;
    if (command === "migrate") return resolveMigrationSource(request);
    if (command === "verify" && !namesTable(request)) {
      const { options, secrets } = await resolveUrl(request);
      return { options: { ...options, tables: ["*"] }, secrets, isTableSet: true };
    }
    if (command === "count" && /^\s*select\s+count\s*\(/i.test(String(given.cql)))
      throw optionError(
        [],
        "This query returns one row, so the count would be 1.",
        "Select a column instead of count(…).",
      );
    const { options, secrets } = await resolveTable(request, (cql) => [outlineSelect(cql).table]);
    const isTableSet = given.tables !== undefined;
    if (given.cql || given.columns) return { options, secrets, isTableSet };
    const wanted = command === "count" ? { partition_key_only: true } : options.table ? { columns } : {};
    return { options: { ...options, ...wanted }, secrets, isTableSet };
  },
};

export const sinkCommandLine: CommandLine = {
  usage: `${USAGE} ${LOGIN}`,
  commonOptions: ["cql", "ttl", "timestamp", "ignore_nulls", "replication", ...CONNECTION_OPTIONS],
  canMigrate: true,
  async resolve(request) {
    const { command, given, overwrite } = request;
    if (command === "migrate") return resolveMigrationTarget(request);
    if (command === "verify" && request.isTableSet && !namesTable(request)) {
      const { options, secrets } = await resolveUrl(request);
      return { options: { ...options, table: EACH_TABLE, counter_mode: "set" }, secrets };
    }
    if (command === "delete" && given.cql && !/^\s*delete\b/i.test(String(given.cql)))
      throw optionError(
        [],
        '"outfall delete" runs only a DELETE statement.',
        'Run any other statement with "outfall copy".',
      );
    if (overwrite)
      throw optionError(
        [],
        "--overwrite does not empty a table.",
        "Leave it out: a row replaces the row with the same key.",
      );
    const { options, secrets } = await resolveTable(request, (cql) => tablesOf(cql).map(({ table }) => table));
    const mode = given.cql ? {} : command === "delete" ? { delete_rows: true } : { truncate_timestamps: true };
    // A stream must not stop at each new column.
    const schema = request.follow && !given.cql ? { schema_save_mode: "CREATE_SCHEMA_WHEN_NOT_EXIST" } : {};
    return { options: { ...options, ...mode, ...schema }, secrets };
  },
};

async function resolveMigrationSource(request: EndpointRequest): Promise<Endpoint> {
  const { exclude, given } = request;
  if (exclude && given.exclude_tables)
    throw optionError([], '--exclude and "exclude_tables" are the same.', "Give only one.");
  const { options, secrets } = await resolveMigration(request);
  const { table } = options;
  if (table && given.tables) throw optionError([], 'The URL names a table, and so does "tables".', "Give only one.");
  const chosen = { table: undefined, tables: [table ?? "*"], exclude_tables: exclude };
  return { options: { ...options, ...chosen, preserve_timestamps: true }, secrets, isTableSet: !table };
}

async function resolveMigrationTarget(request: EndpointRequest): Promise<Endpoint> {
  const { options, secrets } = await resolveMigration(request);
  if (options.table && request.isTableSet) {
    throw optionError([], "A whole keyspace cannot go into one table.", "Name the table in both URLs, or in neither.");
  }
  const mode = { schema_save_mode: "CREATE_SCHEMA_WHEN_NOT_EXIST", counter_mode: "set" };
  return { options: { ...options, table: options.table ?? EACH_TABLE, ...mode }, secrets };
}

function resolveMigration(request: EndpointRequest): Promise<Endpoint> {
  const option = Object.keys(request.given).find((name) => NOT_FOR_MIGRATIONS.test(name));
  if (option)
    throw optionError([], `"outfall migrate" cannot be used with "${option}".`, 'Use "outfall copy" instead.');
  return resolveUrl(request);
}

function namesTable({ locations: [url = ""], given }: EndpointRequest): boolean {
  return Boolean(URL_PARTS.exec(url)?.[4] || given.cql || given.table || given.tables);
}

function resolveTable(request: EndpointRequest, tablesIn: (cql: string) => string[]): Promise<Endpoint> {
  const { locations, given } = request;
  if (locations.length === 1 && !namesTable(request)) throw invalidUrl();
  const table = decodePercent(URL_PARTS.exec(locations[0] ?? "")?.[4] ?? "");
  if (table && given.cql && matchName(table, tablesIn(String(given.cql))) === undefined) {
    throw optionError([], `The URL names the table "${table}", but "cql" does not.`, "End the URL after the keyspace.");
  }
  return resolveUrl(request);
}

async function resolveUrl({ locations, given }: EndpointRequest): Promise<Endpoint> {
  const [url = "", other] = locations;
  if (other !== undefined)
    throw optionError([], "A command reads one Cassandra URL.", "Use one command for each table.");
  const parts = URL_PARTS.exec(url)
    ?.slice(1)
    .map((part = "") => decodePercent(part));
  const [user, host, keyspace, table] = parts ?? [];
  if (!parts || !(host || given.secure_connect_bundle)) throw invalidUrl();
  const login = await findLogin(user || (given.username as string | undefined), given);
  const place = {
    host: given.secure_connect_bundle ? undefined : host,
    keyspace,
    table: (!given.cql && table) || undefined,
    // The default of a job file's sink waits for only one replica.
    consistency_level: "LOCAL_QUORUM",
  };
  return { ...login, options: { ...place, ...login.options } };
}

/** The environment comes first, then cqlsh's file. If neither has the user's password, the runner asks for it. */
async function findLogin(named: string | undefined, given: EndpointRequest["given"]): Promise<Endpoint> {
  if (given.credentials_file) return { options: { username: named } };
  const { CASSANDRA_USERNAME, CASSANDRA_PASSWORD } = process.env;
  const user = named || CASSANDRA_USERNAME;
  const hasPassword = Boolean(given.password || CASSANDRA_PASSWORD);
  const cqlsh = await findCqlshLogin();
  const username = user || cqlsh?.username;
  if (!hasPassword && cqlsh?.hasPassword && cqlsh.username === username)
    return { options: { credentials_file: cqlsh.path } };
  const tls = cqlsh && cqlsh.username === username ? await cqlshTls(cqlsh.path, given) : {};
  return username ? { options: { username, ...tls }, secrets: { password: "CASSANDRA_PASSWORD" } } : { options: {} };
}

function invalidUrl(): OptionsError {
  const advice = `Write it as ${USAGE}, and set options with --from or --to.`;
  return optionError([], "The Cassandra URL is not complete or not valid.", advice);
}
