import { adjustable, isOptionsError, type OptionProblem, type Place, secret, z } from "@outfall/connector-api";
import { addProblem, howToSet, unusedOptions, withSecretPart } from "@outfall/connector-api/options";
import { type Address, parseAddress } from "./address.ts";

const DRIVER = "org.postgresql.Driver";

export const urlOption = withSecretPart(/(?<=[?&](?:ssl)?password=)[^&]+/)
  .min(1)
  .describe("Such as jdbc:postgresql://localhost:5432/shop.");

export const passwordOption = secret().optional().describe("By default PGPASSWORD, or the entry in ~/.pgpass.");

/** The options that the Jdbc source and sink share. */
export const jdbcShape = {
  url: urlOption,
  driver: adjustable(z.string()).optional().describe(`Not needed. If it is set, it must be ${DRIVER}.`),
  user: adjustable(z.string()).optional().describe("The user to log in as."),
  username: adjustable(z.string()).optional().describe("Another name for user."),
  password: passwordOption,
  properties: adjustable(z.looseObject({ password: secret().optional(), sslpassword: secret().optional() }))
    .optional()
    .describe("Connection parameters, such as sslmode. Those in the URL take precedence."),
  connection_check_timeout_sec: adjustable(z.int().min(1).max(86_400))
    .default(30)
    .describe("How many seconds to wait for a connection."),
  enable_row_security: adjustable(z.boolean())
    .default(false)
    .describe("Use only the rows that row-level security shows to this user, instead of refusing the table."),
};

export type JdbcOptions = z.output<z.ZodObject<typeof jdbcShape>> & { readonly database?: string };

export function jdbcAddress(options: JdbcOptions, block: "source" | "sink"): Address {
  const { url, user = options.username, password, properties, database } = options;
  const timeoutMs = 1000 * options.connection_check_timeout_sec;
  const rowSecurityAdvice = options.enable_row_security
    ? undefined
    : `to use only the rows that this user can see, ${howToSet(block, "enable_row_security", true)}`;
  return parseAddress({ url, option: "url", user, password, properties, database, timeoutMs, rowSecurityAdvice });
}

/** Reports the problems of an address while the options are parsed, so that `outfall check --offline` finds them. */
export function checkAddress(parse: () => Address, context: z.RefinementCtx): boolean {
  try {
    return Boolean(parse());
  } catch (error) {
    if (!isOptionsError(error)) throw error;
    for (const problem of error.optionProblems) addProblem(context, problem);
    return false;
  }
}

export function checkJdbcOptions(options: JdbcOptions, context: z.RefinementCtx): void {
  if (!checkAddress(() => jdbcAddress(options, "source"), context) || (options.driver ?? DRIVER) === DRIVER) return;
  const message = "Outfall's Jdbc connector supports only PostgreSQL.";
  addProblem(context, { path: ["driver"], message, suggestion: `Use ${DRIVER}, or remove the option.` });
}

export function certificateFiles({ parameters }: Address, option: string): Place[] {
  const paths = [parameters.sslrootcert, parameters.sslcert, parameters.sslkey, parameters.sslcrl];
  return paths.flatMap((path) => (path && path !== "system" ? { access: "read", path, option: [option] } : []));
}

const ONLY_IN_SEATUNNEL = "Only for SeaTunnel. Outfall gives a warning.";

/** Declares options that tune something which this connector does not have. */
export function seaTunnelOnly<Shape extends Record<string, z.ZodType>>(shape: Shape): Shape {
  const entries = Object.entries(shape).map(([key, option]) => [key, adjustable(option).describe(ONLY_IN_SEATUNNEL)]);
  return Object.fromEntries(entries);
}

/** A warning for each option of `seaTunnelOnly` that does not have its default value. */
export function ignoredOptions<Options extends object>(shape: z.ZodRawShape, options: Options): OptionProblem[] {
  const names = Object.keys(shape) as (keyof Options & string)[];
  return unusedOptions({ shape }, options, [{ options: names, isMet: false, appliesOnly: "in SeaTunnel" }]);
}
