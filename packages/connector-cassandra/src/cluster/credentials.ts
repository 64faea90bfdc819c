import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { optionError } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import type { ConnectionOptions } from "./config.ts";

const SECTIONS = ["PlainTextAuthProvider", "plain_text_auth", "authentication"];
const READABLE_BY_OTHERS = 0o044;

export interface Login {
  readonly username?: string;
  readonly password?: string;
}

/** Fills in the login from `credentials_file`, unless the options have their own. Throws `OptionsError`. */
export async function withLogin(options: ConnectionOptions): Promise<ConnectionOptions> {
  const { username, credentials_file: path } = options;
  if (username || !path) return options;
  const refuse = (message: string, suggestion: string): Error => optionError("credentials_file", message, suggestion);
  const login = await readLogin(path);
  if (!login.username || !login.password) {
    throw refuse(
      `"${path}" is missing, or lacks a username or a password.`,
      "Write both in its section [PlainTextAuthProvider].",
    );
  }
  // cqlsh has the same rule.
  if (process.platform !== "win32" && (await stat(path)).mode & READABLE_BY_OTHERS) {
    throw refuse(`Other users can read the password in "${path}".`, 'Restrict the file with "chmod 600".');
  }
  return { ...options, ...(await cqlshTls(path, options)), ...login };
}

/** The file from which cqlsh would take its login, and that login's role. */
export async function findCqlshLogin(): Promise<{ path: string; username: string; hasPassword: boolean } | undefined> {
  const folder = join(homedir(), ".cassandra");
  const settings = join(folder, "cqlshrc");
  const named = (await readSections(settings)).get("authentication")?.get("credentials");
  for (const path of [named?.replace(/^~(?=\/)/, homedir) ?? join(folder, "credentials"), settings]) {
    const { username, password } = await readLogin(path);
    if (username) return { path, username, hasPassword: Boolean(password) };
  }
  return undefined;
}

/** The TLS settings with which cqlsh would send the login of this file. The job's own options take precedence. */
export async function cqlshTls(
  loginFile: string,
  given: Readonly<Record<string, unknown>>,
): Promise<Partial<ConnectionOptions>> {
  const folder = join(homedir(), ".cassandra");
  const own = await readSections(loginFile);
  const isCqlshLogin = (await findCqlshLogin())?.path === loginFile;
  const sections = isCqlshLogin && !own.has("connection") ? await readSections(join(folder, "cqlshrc")) : own;
  const [connection, ssl] = [sections.get("connection"), sections.get("ssl")];
  const isOn = /^(true|yes|on|1)$/i.test(connection?.get("ssl") ?? "") || connection?.get("factory")?.includes("ssl");
  if (!isOn || String(given.tls) === "false" || given.secure_connect_bundle) return {};
  const path = (text: string | undefined): string | undefined => text?.replace(/^~(?=\/)/, homedir);
  const settings = {
    tls: true,
    tls_ca_file: path(process.env.SSL_CERTFILE ?? ssl?.get("certfile")),
    tls_cert_file: path(ssl?.get("usercert")),
    tls_key_file: path(ssl?.get("userkey")),
  };
  const isVerified = (process.env.SSL_VALIDATE ?? ssl?.get("validate"))?.toLowerCase() !== "false";
  const all = Object.entries(isVerified ? settings : { ...settings, tls_ca_file: undefined });
  const chosen = Object.fromEntries(all.filter(([name, value]) => value !== undefined && given[name] === undefined));
  return isVerified || given.tls_ca_file || given.tls_verify !== undefined ? chosen : { ...chosen, tls_verify: false };
}

async function readLogin(path: string): Promise<Login> {
  const sections = await readSections(path);
  const section = SECTIONS.map((name) => sections.get(name)).find((entries) => entries?.has("username"));
  return { username: section?.get("username"), password: section?.get("password") };
}

/** Reads the file as Python's configparser does. The usual INI libraries would cut a password at a ";" or a "#". */
async function readSections(path: string): Promise<Map<string, Map<string, string>>> {
  const sections = new Map<string, Map<string, string>>();
  let entries = new Map<string, string>();
  for (const line of ((await unlessMissing(readFile(path, "utf8"))) ?? "").split("\n").map((text) => text.trim())) {
    const [, section] = /^\[(.+)\]$/.exec(line) ?? [];
    const [, key, value = ""] = /^(\w+)\s*[=:]\s*(.*)$/.exec(line) ?? [];
    if (key) entries.set(key.toLowerCase(), value);
    if (!section) continue;
    entries = new Map();
    sections.set(section, entries);
  }
  return sections;
}
