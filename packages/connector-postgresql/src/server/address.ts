import { unescape as decodePercent } from "node:querystring";
import type { OptionProblem } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";

export const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;

const CHANNEL_BINDINGS = ["disable", "prefer", "require"] as const;

/** Where to connect, and as whom. */
export interface Address {
  readonly host: string;
  readonly port: number;
  readonly database?: string;
  readonly user?: string;
  readonly password?: string;
  readonly sslMode: (typeof SSL_MODES)[number];
  readonly channelBinding: (typeof CHANNEL_BINDINGS)[number];
  readonly timeoutMs: number;
  /** How the user allows row-level security, as a clause. Absent if it is allowed already. */
  readonly rowSecurityAdvice?: string;
  /** True if statements run in the time zone that psql would get, instead of UTC. */
  readonly keepsTimeZone?: boolean;
  /** From the URL, from `properties` and from libpq's environment variables, under the names of the JDBC driver. */
  readonly parameters: Readonly<Record<string, string | undefined>>;
}

export interface WrittenAddress
  extends Pick<Address, "database" | "user" | "password" | "timeoutMs" | "rowSecurityAdvice"> {
  readonly url: string;
  /** The name of the option that holds the URL. */
  readonly option: string;
  readonly properties?: Readonly<Record<string, unknown>>;
}

const DEFAULT_PORT = 5432;
const JDBC_URL = /^jdbc:postgresql:(?:\/\/(\[[^\]]+\]|[^/:?,@]*)(?::(\d{1,5}))?(?:\/|(?=\?)|$))?([^/?]*)(?:\?(.*))?$/is;
const USED = [
  "user",
  "password",
  "ssl",
  "sslmode",
  "sslrootcert",
  "sslcert",
  "sslkey",
  "sslpassword",
  "sslcrl",
  "ssl_min_protocol_version",
  "channel_binding",
  "channelBinding",
  "currentSchema",
  "ApplicationName",
  "connectTimeout",
  "options",
];
const VARIABLES = {
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslcrl: "PGSSLCRL",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  channel_binding: "PGCHANNELBINDING",
  ApplicationName: "PGAPPNAME",
  connectTimeout: "PGCONNECT_TIMEOUT",
  options: "PGOPTIONS",
};
/** These variables of libpq ask for protection that this connector cannot give, or hide settings that may. */
const UNSUPPORTED_VARIABLES = { PGSERVICE: /./, PGREQUIREAUTH: /./, PGSSLCRLDIR: /./, PGGSSENCMODE: /^require$/ };
/** These ask the JDBC driver for something that this connector always does. */
const ALWAYS_ON = ["stringtype", "loggerLevel", "reWriteBatchedInserts", "tcpKeepAlive"];

/** Throws `OptionsError`. No message quotes the URL, because it may hold a password. */
export function parseAddress({ url, option, properties = {}, ...given }: WrittenAddress): Address {
  const fail = (message: string, suggestion: string): never => {
    throw optionError(option, message, suggestion);
  };
  const other = /^jdbc:(?!postgresql:)(\w{1,30}):/i.exec(url)?.[1];
  if (other) {
    const message = `Outfall's Jdbc connector supports only PostgreSQL, and this URL is for ${other}.`;
    fail(message, "Export the rows with that database's own tool, and load the file.");
  }
  const [, host, port = DEFAULT_PORT, database = "", query = ""] =
    JDBC_URL.exec(url.trim()) ??
    fail("The URL is not valid.", "Write it as jdbc:postgresql://HOST:PORT/DATABASE, with one host and no user.");
  for (const [variable, pattern] of Object.entries(UNSUPPORTED_VARIABLES)) {
    if (!pattern.test(process.env[variable] ?? "")) continue;
    fail(
      `Outfall does not support the environment variable ${variable}.`,
      "Unset it, and give the settings in the URL.",
    );
  }
  const written = [...Object.entries(properties), ...new URLSearchParams(query)];
  const own = Object.fromEntries(written.map(([name, value]) => [name, String(value)]));
  const inherited = Object.entries(VARIABLES).flatMap(([name, variable]) =>
    process.env[variable] ? [[name, process.env[variable]]] : [],
  );
  const parameters: Address["parameters"] = { ...Object.fromEntries(inherited), ...own };
  const oneOf = <Choice extends string>(name: string, text: string, choices: readonly Choice[]): Choice =>
    choices.find((choice) => choice === text.toLowerCase()) ??
    fail(`"${text}" is not a valid ${name}.`, `Use one of: ${choices.join(", ")}.`);
  const sslMode = oneOf("sslmode", sslModeOf(own, parameters), SSL_MODES);
  if (parameters.sslrootcert === "system" && sslMode !== "verify-full") {
    fail("With sslrootcert=system, anyone could get a certificate that passes the check.", "Use sslmode=verify-full.");
  }
  return {
    host: host?.replace(/^\[|\]$/g, "") || "localhost",
    port: Number(port),
    database: given.database ?? (decodePercent(database) || undefined),
    user: parameters.user ?? given.user,
    password: parameters.password ?? given.password,
    sslMode,
    channelBinding: oneOf(
      "channel_binding",
      own.channelBinding ?? parameters.channel_binding ?? "prefer",
      CHANNEL_BINDINGS,
    ),
    timeoutMs: 1000 * Number(parameters.connectTimeout) || given.timeoutMs,
    rowSecurityAdvice: given.rowSecurityAdvice,
    parameters,
  };
}

/** `own` has only what the job says. It takes precedence over the environment. */
function sslModeOf(own: Address["parameters"], all: Address["parameters"]): string {
  if (own.sslmode) return own.sslmode;
  if (!/^(false|0)$/i.test(own.ssl ?? "false")) return "verify-full";
  if (all.sslmode) return all.sslmode;
  // Someone who names an authority expects the check, which "prefer" would skip for a server without TLS.
  if (all.sslrootcert) return all.sslrootcert === "system" ? "verify-full" : "verify-ca";
  return process.env.PGREQUIRESSL === "1" ? "require" : "prefer";
}

export function unknownParameters({ parameters }: Address, option: string): OptionProblem[] {
  return Object.keys(parameters)
    .filter((name) => !USED.includes(name) && !ALWAYS_ON.includes(name))
    .map((name) => ({
      path: [option, ...(/^(false|disable)$/i.test(parameters[name] ?? "") ? [] : [name])],
      isIgnored: true,
      message: `The connection parameter "${name}" has no effect.`,
      suggestion: `Remove it. Outfall uses: ${USED.join(", ")}.`,
    }));
}
