import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { type ClientOptions, types } from "cassandra-driver";
import getPort from "get-port";
import { connect } from "./client.ts";
import { type JvmNode, type JvmOptions, launchFromJars } from "./jvm.ts";
import type { CassandraNode, LaunchedNode, NodeOptions } from "./node.ts";

const READY_TIMEOUT_MS = 180_000;
const POLL_MS = 500;
const PROBE_TIMEOUT_MS = 15_000;

/** Starts a throwaway node: from Maven jars if Java 17 is there, otherwise in Docker. */
export async function startCassandra(options: NodeOptions = {}): Promise<CassandraNode> {
  return start(await chooseLauncher(), options);
}

/** For a caller that needs the server's process, or custom `cassandra.yaml` settings. `client` is how to log in to such a node. */
export function startFromJars({
  settings,
  client,
  ...options
}: NodeOptions & Pick<JvmOptions, "settings"> & { client?: ClientOptions } = {}): Promise<JvmNode> {
  return start((resolved) => launchFromJars({ ...resolved, settings }), options, client);
}

async function start<Node extends LaunchedNode>(
  launch: (options: Required<NodeOptions>) => Promise<Node>,
  options: NodeOptions,
  client?: ClientOptions,
): Promise<Node> {
  const { port = await getPort({ host: "127.0.0.1" }), heapMiB = 1024, durable = false } = options;
  const node = await launch({ port, heapMiB, durable });
  await waitUntilReady(node, undefined, client).catch(async (error: unknown) => {
    await node.stop();
    throw error;
  });
  return { ...node, restart: () => node.restart().then(() => waitUntilReady(node, undefined, client)) };
}

async function chooseLauncher(): Promise<(options: Required<NodeOptions>) => Promise<LaunchedNode>> {
  const missing = [
    /version "17\./.test(outputOf("java", "-version") ?? "") ? [] : "Java 17",
    outputOf("mvn", "-version") === undefined ? "Maven" : [],
  ].flat();
  if (missing.length === 0) return launchFromJars;
  if (outputOf("docker", "info") !== undefined) return (await import("./docker.ts")).launchInDocker;
  throw new Error(
    `Cassandra cannot be started: Docker does not answer, and the PATH lacks ${missing.join(" and ")}. ` +
      "Start Docker, or install Java 17 and Maven (on Debian: apt-get install openjdk-17-jre-headless maven). " +
      "Tests can also use a running Cassandra 5: set OUTFALL_TEST_CASSANDRA=host:port.",
  );
}

/** What a command prints, if it exists and succeeds. */
function outputOf(command: string, argument: string): string | undefined {
  const { status, stdout, stderr } = spawnSync(command, [argument], { encoding: "utf8", timeout: PROBE_TIMEOUT_MS });
  return status === 0 ? stdout + stderr : undefined;
}

/**
 * The default role appears a moment after the port opens, so only a login shows that the node is ready.
 * If `query` is given, the query must also succeed at consistency level ALL.
 */
export async function waitUntilReady(node: LaunchedNode, query?: string, more?: ClientOptions): Promise<void> {
  const deadline = Date.now() + READY_TIMEOUT_MS;
  for (;;) {
    try {
      const client = await connect(node.address, more);
      const options = { consistency: types.consistencies.all, host: client.hosts.get(node.address) };
      return void (await Promise.resolve(query && client.execute(query, [], options)).finally(() => client.shutdown()));
    } catch (cause) {
      if (node.hasExited() || Date.now() > deadline) {
        throw new Error(`Cassandra did not start. Its log ends:\n${node.log().slice(-3000)}`, { cause });
      }
      await sleep(POLL_MS);
    }
  }
}
