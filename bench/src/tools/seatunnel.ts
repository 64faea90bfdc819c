import { cp } from "node:fs/promises";
import { join } from "node:path";
import { mavenJars } from "@outfall/test-cassandra";
import type { Command } from "../measure.ts";

const VERSION = "2.3.8";
const artifact = (name: string): string => `org.apache.seatunnel:${name}:${VERSION}`;
const ENGINE = [
  ...["seatunnel-starter", "seatunnel-transforms-v2"].map(artifact),
  "org.apache.hadoop:hadoop-client-api:3.3.6",
  "org.apache.hadoop:hadoop-client-runtime:3.3.6",
  "commons-logging:commons-logging:1.2",
];
const PLUGINS = {
  "source.FakeSource": "connector-fake",
  "sink.Console": "connector-console",
  "source.Cassandra": "connector-cassandra",
  "sink.Cassandra": "connector-cassandra",
  "source.LocalFile": "connector-file-local",
  "source.Jdbc": "connector-jdbc",
  "sink.Jdbc": "connector-jdbc",
  "source.Kafka": "connector-kafka",
};
const POSTGRES_DRIVER = "org.postgresql:postgresql:42.7.4";
const OPENED_PACKAGES = ["java.net", "java.lang", "java.util", "java.nio", "sun.nio.ch"];

/** Runs a job with the Zeta engine in local mode, on loopback. `home` is the working directory. */
export async function seatunnel(job: object, home: string): Promise<Command> {
  const alone = { alone: true };
  const engine = await mavenJars(`seatunnel-${VERSION}`, ENGINE, alone);
  const connectors = [...new Set(Object.values(PLUGINS))].map(artifact);
  const jars = await mavenJars(`seatunnel-plugins-${VERSION}`, connectors, alone);
  const driver = await mavenJars("postgresql-driver", [POSTGRES_DRIVER], alone);
  await cp(jars, join(home, "connectors"), { recursive: true });
  const properties = {
    SEATUNNEL_HOME: home,
    "seatunnel.config": join(home, "seatunnel.yaml"),
    "hazelcast.config": join(home, "hazelcast.yaml"),
    "hazelcast.client.config": join(home, "hazelcast-client.yaml"),
    "log4j2.configurationFile": join(home, "log4j2.properties"),
  };
  const words = [
    ...["java", "-Xmx2g", "-cp", `${engine}/*:${driver}/*`],
    ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
    ...Object.entries(properties).map(([key, value]) => `-D${key}=${value}`),
    ...["org.apache.seatunnel.core.starter.seatunnel.SeaTunnelClient", "-m", "local", "--config", "job.json"],
  ];
  return { words, files: { ...settingsIn(home), "job.json": JSON.stringify({ env: {}, ...job }) } };
}

/** JSON is valid YAML. */
function settingsIn(home: string): Record<string, string> {
  const logging = { "hazelcast.logging.type": "log4j2" };
  const off = { enabled: false };
  const network = {
    join: { "auto-detection": off, multicast: off, "tcp-ip": { enabled: true, "member-list": ["127.0.0.1"] } },
    interfaces: { enabled: true, interfaces: ["127.0.0.1"] },
    port: { "auto-increment": true, port: 5801 },
  };
  const properties = { ...logging, "hazelcast.phone.home.enabled": false, "hazelcast.socket.bind.any": false };
  const client = { "cluster-name": "local", properties: logging, network: { "cluster-members": ["127.0.0.1:5801"] } };
  const storage = { type: "localfile", "plugin-config": { namespace: `${home}/checkpoints/` } };
  const checkpoint = { interval: 10_000, timeout: 600_000, storage };
  const engine = { "backup-count": 0, "slot-service": { "dynamic-slot": true }, checkpoint };
  return {
    "connectors/plugin-mapping.properties": Object.entries(PLUGINS)
      .map(([plugin, jar]) => `seatunnel.${plugin} = ${jar}`)
      .join("\n"),
    "hazelcast.yaml": JSON.stringify({ hazelcast: { "cluster-name": "local", network, properties } }),
    "hazelcast-client.yaml": JSON.stringify({ "hazelcast-client": client }),
    "seatunnel.yaml": JSON.stringify({ seatunnel: { engine } }),
    "log4j2.properties": [
      "rootLogger.level = INFO",
      "rootLogger.appenderRef.out.ref = out",
      "appender.out.name = out",
      "appender.out.type = Console",
    ].join("\n"),
  };
}
