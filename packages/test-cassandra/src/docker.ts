import { spawnSync } from "node:child_process";
import { GenericContainer, Wait } from "testcontainers";
import { FAST_START_FLAGS, type LaunchedNode, type NodeOptions } from "./node.ts";

const IMAGE = "cassandra:5.0";
const NATIVE_PORT = 9042;
const STARTUP_TIMEOUT_MS = 180_000;
const MAX_LOG_BYTES = 256 * 1024 * 1024;

export async function launchInDocker({ port, heapMiB, durable }: Required<NodeOptions>): Promise<LaunchedNode> {
  // The image has no variables for these settings.
  const edits = [
    "s/AllowAllAuthenticator/PasswordAuthenticator/",
    "s/^auto_snapshot:.*/auto_snapshot: false/",
    ...(durable ? ["s/^commitlog_sync:.*/commitlog_sync: batch/", "/^commitlog_sync_period:/d"] : []),
  ];
  const start = `sed -i '${edits.join(";")}' /etc/cassandra/cassandra.yaml && exec docker-entrypoint.sh cassandra -f`;
  const container = await new GenericContainer(IMAGE)
    .withEntrypoint(["bash", "-c", start])
    .withEnvironment({
      MAX_HEAP_SIZE: `${heapMiB}M`,
      HEAP_NEWSIZE: `${Math.floor(heapMiB / 4)}M`,
      JVM_EXTRA_OPTS: FAST_START_FLAGS.join(" "),
    })
    // A fixed host port survives a restart.
    .withExposedPorts({ container: NATIVE_PORT, host: port })
    .withWaitStrategy(Wait.forListeningPorts())
    .withStartupTimeout(STARTUP_TIMEOUT_MS)
    .start();

  const docker = (...args: string[]): string =>
    spawnSync("docker", [...args, container.getId()], { encoding: "utf8", maxBuffer: MAX_LOG_BYTES }).stdout;
  return {
    address: `${container.getHost()}:${port}`,
    hasExited: () => docker("inspect", "--format={{.State.Running}}").trim() !== "true",
    log: () => docker("logs"),
    restart: () => container.restart({ timeout: 0 }),
    async stop() {
      await container.stop();
    },
  };
}
