import { addProblem, adjustable, secret, z } from "@outfall/connector-api";

const DEFAULT_PORT = 9042;
const ADDRESS = /^(\[[0-9a-f:.]+\]|[\w.-]+)(?::(\d{1,5}))?$/i;

/** The codes of the native protocol. */
export const CONSISTENCY_LEVELS = {
  ANY: 0,
  ONE: 1,
  TWO: 2,
  THREE: 3,
  QUORUM: 4,
  ALL: 5,
  LOCAL_QUORUM: 6,
  EACH_QUORUM: 7,
  SERIAL: 8,
  LOCAL_SERIAL: 9,
  LOCAL_ONE: 10,
} as const;

export const consistencyLevel = z.enum(Object.keys(CONSISTENCY_LEVELS) as (keyof typeof CONSISTENCY_LEVELS)[]);

export interface ContactPoint {
  readonly host: string;
  readonly port: number;
}

function parseContactPoints(text: string, context: z.RefinementCtx): ContactPoint[] {
  const entries = text.split(",").filter((entry, index) => index === 0 || entry.trim() !== "");
  return entries.flatMap((entry, index) => {
    const [, host, digits] = ADDRESS.exec(entry.trim()) ?? [];
    const port = Number(digits ?? DEFAULT_PORT);
    if (host !== undefined && port >= 1 && port <= 65_535) return { host, port };
    // The entry is not quoted: it could be a URL with a password in it.
    const suggestion = 'Write host:port, with commas between several, such as "db1:9042,db2:9042".';
    addProblem(context, { path: [], message: `Address ${index + 1} in "host" is not valid.`, suggestion });
    return [];
  });
}

export const connectionShape = {
  host: z.string().describe("Contact points as host:port, separated by commas.").transform(parseContactPoints),
  keyspace: z.string().min(1).describe("The keyspace, which must exist."),
  username: adjustable(z.string()).optional().describe("The role to log in as."),
  password: secret().optional().describe("The role's password."),
  datacenter: z.string().min(1).default("datacenter1").describe("The datacenter whose nodes get the requests."),
};

export const LOGIN_OPTIONS = ["username", "password"] as const;

export type ConnectionOptions = z.output<z.ZodObject<typeof connectionShape>>;
