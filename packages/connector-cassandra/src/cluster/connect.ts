import { isIPv6 } from "node:net";
import { ConnectorError, type Logger, messageOf, optionError } from "@outfall/connector-api";
import { suggestChoice } from "@outfall/connector-api/options";
import { Client, errors, policies } from "cassandra-driver";
import { connectOrClose, followContactPoints, useOnlyContactPoints } from "../protocol/driver-patches.ts";
import { describeFailure, FORWARDING_ADVICE, isRefusedLogin, nodeErrors } from "../protocol/errors.ts";
import { PROTOCOL_VERSION } from "../protocol/frames.ts";
import { type ConnectionOptions, DEFAULT_DATACENTER, usesTls } from "./config.ts";
import { loadTlsOptions } from "./tls.ts";

const FIRST_RECONNECT_MS = 200;
const MAX_RECONNECT_MS = 2000;
/** The limit is high, because the driver cannot prepare a statement again after evicting it from its cache. */
const MAX_PREPARED = 100_000;
const UNTRUSTED_CERTIFICATE = /CERT|UNABLE_TO_(GET|VERIFY)|INVALID_(CA|PURPOSE)/;

/** The datacenter of each client that `warnOfUnreachableNodes` has not checked yet. */
const unchecked = new WeakMap<Client, string>();

export async function connect(options: ConnectionOptions): Promise<Client> {
  const { username, password, datacenter, secure_connect_bundle: bundle } = options;
  const isPinned = options.contact_points_only && !bundle;
  const route = bundle
    ? { cloud: { secureConnectBundle: bundle } }
    : { contactPoints: contactPoints(options), sslOptions: await loadTlsOptions(options) };
  // With only contact points, token-aware routing is impossible, because the tokens of the nodes behind them are unknown.
  const loadBalancing = isPinned
    ? new policies.loadBalancing.DCAwareRoundRobinPolicy(datacenter as string)
    : new policies.loadBalancing.DefaultLoadBalancingPolicy({ localDc: datacenter });
  const localDatacenter = followContactPoints(loadBalancing, DEFAULT_DATACENTER);
  const client = new Client({
    ...route,
    credentials: username && password ? { username, password } : undefined,
    // The nodes that the driver discovers are reached on this port.
    protocolOptions: { port: options.host?.[0]?.port, maxVersion: PROTOCOL_VERSION },
    socketOptions: {
      connectTimeout: options.connect_timeout_ms,
      readTimeout: options.request_timeout_ms,
      // A busy node still answers, with a timeout error. A silent node gets no requests until it accepts a new login.
      defunctReadTimeoutThreshold: 0,
    },
    policies: {
      ...(!bundle && { loadBalancing }),
      // Only `Retrier` knows whether a request is safe to send again.
      retry: new policies.retry.FallthroughRetryPolicy(),
      reconnection: new policies.reconnection.ExponentialReconnectionPolicy(FIRST_RECONNECT_MS, MAX_RECONNECT_MS),
    },
    maxPrepared: MAX_PREPARED,
    monitorReporting: { enabled: false },
  });
  if (isPinned) useOnlyContactPoints(client, localDatacenter);
  try {
    await connectOrClose(client);
    unchecked.set(client, localDatacenter());
    return client;
  } catch (error) {
    await client.shutdown();
    throw explainFailure(error, options);
  }
}

/** Warns about announced nodes that the client cannot reach. Otherwise nobody notices until the other nodes fail. */
export function warnOfUnreachableNodes(client: Client, options: ConnectionOptions, logger: Logger): void {
  const datacenter = unchecked.get(client);
  if (options.contact_points_only || options.secure_connect_bundle || !unchecked.delete(client)) return;
  const state = client.getState();
  const unreachable = client.hosts
    .values()
    .filter((host) => host.datacenter === datacenter && state.getOpenConnections(host) === 0);
  if (unreachable.length === 0) return;
  const addresses = unreachable.map(({ address }) => address).join(", ");
  logger.warn(`The cluster has nodes that cannot be reached: ${addresses}. ${FORWARDING_ADVICE}`);
}

function contactPoints({ host: points = [] }: ConnectionOptions): string[] {
  return points.map(({ host, port }) => `${isIPv6(host) ? `[${host}]` : host}:${port}`);
}

/** The cluster's datacenters, if the driver refused to connect because it was given another. */
function datacentersIn(cause: unknown): string[] | undefined {
  const refusal = [cause, ...nodeErrors(cause).map(([, error]) => error)].find(
    (error) => error instanceof errors.ArgumentError && /datacenter/i.test(error.message),
  );
  return refusal ? (/\[(.*)\]/.exec(describeFailure(refusal))?.[1]?.split(/,\s*/) ?? []) : undefined;
}

function explainFailure(cause: unknown, options: ConnectionOptions): Error {
  const { datacenter, secure_connect_bundle: bundle } = options;
  const nodes = nodeErrors(cause);
  const known = datacentersIn(cause);
  if (known) {
    const [message, suggestion] =
      datacenter === undefined
        ? ['The nodes in "host" are in several datacenters.', `Set "datacenter" to one of: ${known.join(", ")}.`]
        : [`The cluster has no datacenter "${datacenter}".`, suggestChoice(datacenter, known)];
    return optionError("datacenter", message, suggestion);
  }
  for (const [address, error] of nodes) {
    const refusal = explainLogin(error, options) ?? explainHandshake(error, options);
    if (refusal) return new ConnectorError(`${address} ${refusal}`, { cause });
  }
  if (bundle && !(cause instanceof errors.DriverError)) {
    const message = `"${bundle}" cannot be used: ${messageOf(cause)}.`;
    return optionError("secure_connect_bundle", message, "Give the bundle's zip file.");
  }
  const failed = `Cannot connect to ${bundle ? `the cluster of "${bundle}"` : contactPoints(options).join(", ")}`;
  const message = `${failed}: ${describeFailure(cause)}. ${adviceFor(cause, options)}`;
  return new ConnectorError(message, { cause, transient: true });
}

function explainLogin(error: unknown, { username }: ConnectionOptions): string | undefined {
  if (!isRefusedLogin(error)) return undefined;
  return username
    ? `refused the login: ${describeFailure(error)}. Check "username" and "password".`
    : 'requires a login. Give "username" and "password" in the job. For a cassandra:// URL, set CASSANDRA_USERNAME and CASSANDRA_PASSWORD.';
}

function explainHandshake(error: unknown, options: ConnectionOptions): string | undefined {
  const failure = (error as { innerError?: unknown }).innerError ?? error;
  const { code = "", reason = describeFailure(failure) } = failure as { code?: unknown; reason?: string };
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    const advice = 'Use the certificate\'s name in "host", or set tls_verify_hostname = false to skip this check.';
    return `has a certificate for another name: ${reason}. ${advice}`;
  }
  // Cassandra reports an untrusted client certificate as an internal error.
  if (/^ERR_SSL_.*ALERT_.*(CERTIFICATE|UNKNOWN_CA|INTERNAL_ERROR)/.test(String(code))) {
    return options.tls_cert_file
      ? `refused the client's certificate: ${reason}. Check "tls_cert_file".`
      : 'requires a client certificate. Set "tls_cert_file" and "tls_key_file".';
  }
  if (UNTRUSTED_CERTIFICATE.test(String(code))) {
    return `has a certificate that is not trusted: ${reason}. Set "tls_ca_file" to the issuer's certificate.`;
  }
  if (String(code).startsWith("ERR_SSL_"))
    return `did not complete the TLS handshake: ${reason}. Check that the node has TLS on this port.`;
  return undefined;
}

function adviceFor(cause: unknown, options: ConnectionOptions): string {
  if (options.secure_connect_bundle) return "Check that the cluster is running.";
  const failures = nodeErrors(cause).map(([, error]) => error as NodeJS.ErrnoException);
  const wasNotReached = failures.every((error) => "syscall" in error && error.code !== "ECONNRESET");
  if (wasNotReached) return 'Check "host", and that Cassandra is running.';
  return usesTls(options)
    ? 'Check "host", that the node has TLS on this port, and that it accepts the client\'s certificate.'
    : 'Check "host". If the node requires TLS, set tls = true.';
}
