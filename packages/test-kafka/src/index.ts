import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { mavenJars } from "@outfall/test-cassandra";
import getPort from "get-port";
import { type JavaClient, startJavaClient } from "./java-client.ts";

const VERSION = "4.1.2";
const ARTIFACTS = [`org.apache.kafka:kafka_2.13:${VERSION}`, "org.slf4j:slf4j-simple:1.7.36"];
const CLUSTER_ID = "b3V0ZmFsbC10ZXN0LW5vZA";
const LOGIN = { username: "loader", password: "test-Passw0rd" };
const KEPT_LOG_LINES = 30;
const run = promisify(execFile);

export interface Kafka extends JavaClient {
  /** The address that needs neither TLS nor a login. */
  readonly broker: string;
  /** With `isSecured`: the address for each `security.protocol`. SSL asks for a client certificate. */
  readonly listeners: Readonly<Record<string, string>>;
  /** With `isSecured`: a PEM file with a certificate for 127.0.0.1 and its key. The broker has it, and trusts it. */
  readonly certificate: string;
  readonly login: typeof LOGIN;
  pid(): number | undefined;
  /** Kills the broker, and starts it again with its data. `meanwhile` gets the folder of that data. */
  restart(meanwhile?: (folder: string) => void): Promise<void>;
  stop(): Promise<void>;
}

/** Starts one broker from its jars, on free loopback ports. */
export async function startKafka({ isSecured = false, login = LOGIN } = {}): Promise<Kafka> {
  const jars = await mavenJars(`kafka-${VERSION}`, ARTIFACTS);
  const home = mkdtempSync(join(tmpdir(), "outfall-kafka-"));
  const listeners: Record<string, string> = {};
  for (const name of ["PLAINTEXT", "CONTROLLER", ...(isSecured ? ["SSL", "SASL_PLAINTEXT", "SASL_SSL"] : [])])
    listeners[name] = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const certificate = join(home, "both.pem");
  const settings = {
    ...basicSettings(home, listeners),
    ...(isSecured && (await securitySettings(home, certificate, login))),
  };
  const file = join(home, "server.properties");
  writeFileSync(
    file,
    Object.entries(settings)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(""),
  );
  const java = ["-Xmx768m", "-cp", `${jars}/*`];
  const users = (isSecured ? [256, 512] : []).flatMap((bits) => [
    "--add-scram",
    `SCRAM-SHA-${bits}=[name=${login.username},password=${login.password}]`,
  ]);
  await run("java", [...java, "kafka.tools.StorageTool", "format", "-t", CLUSTER_ID, "-c", file, ...users]);

  let server: ChildProcess;
  function start(): Promise<void> {
    const child = spawn("java", [...java, "kafka.Kafka", file], { stdio: ["ignore", "ignore", "pipe"] });
    server = child;
    const log: string[] = [];
    return new Promise((resolve, reject) => {
      createInterface({ input: child.stderr }).on("line", (line) => {
        if (log.push(line) > KEPT_LOG_LINES) log.shift();
        if (line.includes("Kafka Server started")) resolve();
      });
      child.on("close", () => reject(new Error(`Kafka did not start:\n${log.join("\n")}`)));
    });
  }
  async function kill(): Promise<void> {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }

  const broker = listeners.PLAINTEXT as string;
  const client = startJavaClient(jars, broker);
  async function stop(): Promise<void> {
    client.closeClient();
    await kill();
    rmSync(home, { recursive: true });
  }
  await start().catch((error: unknown) => stop().then(() => Promise.reject(error)));
  const restart: Kafka["restart"] = async (meanwhile) => {
    await kill();
    meanwhile?.(join(home, "data"));
    await start();
  };
  return { ...client, broker, listeners, certificate, login, pid: () => server.pid, restart, stop };
}

function basicSettings(home: string, listeners: Record<string, string>): object {
  return {
    "process.roles": "broker,controller",
    "node.id": 1,
    "controller.quorum.voters": `1@${listeners.CONTROLLER}`,
    "controller.listener.names": "CONTROLLER",
    listeners: Object.entries(listeners).map(([name, address]) => `${name}://${address}`),
    "listener.security.protocol.map": Object.keys(listeners).map(
      (name) => `${name}:${name.replace("CONTROLLER", "PLAINTEXT")}`,
    ),
    "log.dirs": join(home, "data"),
    "offsets.topic.replication.factor": 1,
    "offsets.topic.num.partitions": 1,
    "transaction.state.log.replication.factor": 1,
    "transaction.state.log.min.isr": 1,
    "transaction.state.log.num.partitions": 1,
    "transaction.abort.timed.out.transaction.cleanup.interval.ms": 500,
    // A broker that was killed can join again only when its old session has run out.
    "broker.heartbeat.interval.ms": 500,
    "broker.session.timeout.ms": 4000,
  };
}

async function securitySettings(home: string, both: string, login: typeof LOGIN): Promise<object> {
  const subject = ["-subj", "/CN=kafka", "-addext", "subjectAltName=IP:127.0.0.1"];
  const words = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, "-keyout", "key.pem", "-out", "cert.pem"];
  await run("openssl", words, { cwd: home });
  writeFileSync(both, ["key.pem", "cert.pem"].map((name) => readFileSync(join(home, name))).join(""));
  const modules = {
    plain: `plain.PlainLoginModule required user_${login.username}="${login.password}";`,
    "scram-sha-256": "scram.ScramLoginModule required;",
    "scram-sha-512": "scram.ScramLoginModule required;",
  };
  const logins = ["sasl_plaintext", "sasl_ssl"].flatMap((listener) =>
    Object.entries(modules).map(([mechanism, module]) => [
      `listener.name.${listener}.${mechanism}.sasl.jaas.config`,
      `org.apache.kafka.common.security.${module}`,
    ]),
  );
  return {
    ...Object.fromEntries(logins),
    "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
    "ssl.keystore.type": "PEM",
    "ssl.keystore.location": both,
    "ssl.truststore.type": "PEM",
    "ssl.truststore.location": join(home, "cert.pem"),
    "listener.name.ssl.ssl.client.auth": "required",
  };
}
