import { unescape as decodePercent } from "node:querystring";
import { type OptionProblem, OptionsError } from "@outfall/connector-api";

export const SSL_MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"] as const;

/** Where to connect, and as whom. */
export interface Address {
  readonly host: string;
  readonly port: number;
  readonly database?: string;
  readonly user?: string;
  readonly password?: string;
  readonly sslMode: (typeof SSL_MODES)[number];
  readonly timeoutMs: number;
  /** From the URL and from `properties`, under the names of the JDBC driver. */
  readonly parameters: Readonly<Record<string, string | undefined>>;
}

export interface WrittenAddress extends Pick<Address, "database" | "user" | "password" | "timeoutMs"> {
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
  "currentSchema",
  "ApplicationName",
  "connectTimeout",
  "options",
];
/** These ask the JDBC driver for something that this connector always does. */
const ALWAYS_ON = ["stringtype", "loggerLevel", "reWriteBatchedInserts", "tcpKeepAlive"];

/** Throws `OptionsError`. No message quotes the URL, because it may hold a password. */
export function parseAddress({ url, option, properties = {}, ...given }: WrittenAddress): Address {
  const fail = (message: string, suggestion: string): never => {
    throw new OptionsError({ path: [option], message, suggestion });
  };
  const other = /^jdbc:(?!postgresql:)(\w{1,30}):/i.exec(url)?.[1];
  if (other) {
    const message = `Outfall's Jdbc connector supports only PostgreSQL, and this URL is for ${other}.`;
    fail(message, "Export the rows with that database's own tool, and load the file.");
  }
  const [, host, port = DEFAULT_PORT, database = "", query = ""] =
    JDBC_URL.exec(url.trim()) ??
    fail("The URL is not valid.", "Write it as jdbc:postgresql://HOST:PORT/DATABASE, with one host and no user.");
  const written = [...Object.entries(properties), ...new URLSearchParams(query)];
  const parameters = Object.fromEntries(written.map(([name, value]) => [name, String(value)]));
  const mode = parameters.sslmode ?? (/^(true)?$/i.test(parameters.ssl ?? "false") ? "verify-full" : "prefer");
  return {
    host: host?.replace(/^\[|\]$/g, "") || "localhost",
    port: Number(port),
    database: given.database ?? (decodePercent(database) || undefined),
    user: parameters.user ?? given.user,
    password: parameters.password ?? given.password,
    sslMode:
      SSL_MODES.find((one) => one === mode.toLowerCase()) ??
      fail(`"${mode}" is not an sslmode.`, `Use one of: ${SSL_MODES.join(", ")}.`),
    timeoutMs: 1000 * Number(parameters.connectTimeout) || given.timeoutMs,
    parameters,
  };
}

export function unknownParameters({ parameters }: Address, option: string): OptionProblem[] {
  return Object.keys(parameters)
    .filter((name) => !USED.includes(name) && !ALWAYS_ON.includes(name))
    .map((name) => ({
      path: [option],
      message: `The connection parameter "${name}" has no effect.`,
      suggestion: `Remove it. Outfall uses: ${USED.join(", ")}.`,
    }));
}
