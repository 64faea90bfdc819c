import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import getPort from "get-port";
import type { Address } from "./client.ts";
import { launchFromJars } from "./jvm.ts";
import { waitUntilReady } from "./start.ts";

/** The paths of two PEM files. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

export interface TlsNode {
  readonly address: Address;
  readonly ca: KeyPair;
  /** Valid for the name `localhost`. The subject is 127.0.0.1, which only a secure connect bundle verifies. */
  readonly server: KeyPair;
  readonly client: KeyPair;
  /** Self-signed, so neither the node nor its clients trust it. */
  readonly stranger: KeyPair;
  stop(): Promise<void>;
}

/** A node from the Maven jars that requires TLS and a client certificate. The certificates are made with openssl. */
export async function startTlsCassandra(): Promise<TlsNode> {
  const folder = mkdtempSync(join(tmpdir(), "outfall-tls-"));
  const ca = issue(folder, "ca");
  const [server, client, stranger] = [
    issue(folder, "127.0.0.1", ca),
    issue(folder, "client", ca),
    issue(folder, "stranger"),
  ];
  const keystore = join(folder, "keystore.pem");
  writeFileSync(keystore, readFileSync(server.key, "utf8") + readFileSync(server.cert, "utf8"));
  const client_encryption_options = {
    enabled: true,
    optional: false,
    require_client_auth: true,
    ssl_context_factory: { class_name: "org.apache.cassandra.security.PEMBasedSslContextFactory" },
    keystore,
    truststore: ca.cert,
  };
  const port = await getPort({ host: "127.0.0.1" });
  const node = await launchFromJars({ port, heapMiB: 768, durable: false, settings: { client_encryption_options } });
  const stop = (): Promise<void> => node.stop().finally(() => rmSync(folder, { recursive: true }));
  const sslOptions = { cert: readFileSync(client.cert), key: readFileSync(client.key) };
  await waitUntilReady(node, undefined, { sslOptions }).catch((error: unknown) =>
    stop().then(() => Promise.reject(error)),
  );
  return { address: node.address, ca, server, client, stranger, stop };
}

function issue(folder: string, name: string, signer?: KeyPair): KeyPair {
  const pair = { cert: join(folder, `${name}.crt`), key: join(folder, `${name}.key`) };
  const extensions = ["-addext", "basicConstraints=CA:FALSE", "-addext", "subjectAltName=DNS:localhost"];
  const signing = signer ? ["-CA", signer.cert, "-CAkey", signer.key, ...extensions] : [];
  const request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-subj", `/CN=${name}`];
  execFileSync("openssl", [...request, "-keyout", pair.key, "-out", pair.cert, ...signing], { stdio: "pipe" });
  return pair;
}
