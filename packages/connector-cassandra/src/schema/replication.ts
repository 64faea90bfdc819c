// The option `replication`.
import { OptionsError } from "@outfall/connector-api";
import { literal } from "./create-text.ts";
import type { KeyspaceDefinition } from "./definitions.ts";

type Replication = KeyspaceDefinition["replication"];

const SETTING = /^\s*['"]?([^'":=]+?)['"]?\s*[:=]\s*['"]?([\w./]+)['"]?\s*$/;
const EXAMPLES = 'Give the replicas in each datacenter, as in "dc1:3,dc2:2", or one number for all datacenters';

/** Reads `3`, `dc1:3,dc2:2`, or a CQL map. Throws `OptionsError`. */
export function parseReplication(text: string): Replication {
  const list = /^\s*\d+\s*$/.test(text) ? `replication_factor:${text}` : text.trim().replace(/^\{(.*)\}$/s, "$1");
  const settings = list.split(",").map((part) => {
    const [, name, value] = SETTING.exec(part) ?? [];
    if (name && value && (name === "class" || /^\d+(\/\d+)?$/.test(value))) return [name, value];
    throw new OptionsError({
      path: ["replication"],
      message: '"replication" is not valid.',
      suggestion: `${EXAMPLES}.`,
    });
  });
  return { class: "NetworkTopologyStrategy", ...Object.fromEntries(settings) };
}

/** The source's replication is never assumed, because the target may have other datacenters. */
export function missingReplication(
  keyspace: string,
  datacenters: readonly string[],
  ofSource?: Replication,
): OptionsError {
  const source = ofSource ? ` The source has ${showReplication(ofSource)}.` : "";
  const example = datacenters.map((name) => `${name}:3`).join();
  return new OptionsError({
    path: ["keyspace"],
    message: `The keyspace "${keyspace}" does not exist, and it cannot be created without "replication".${source}`,
    suggestion: `${EXAMPLES}. For this cluster, try --to replication=${example}, or replication = "${example}" in a job file.`,
  });
}

export function showReplication({ class: strategy = "", ...factors }: Replication): string {
  return literal({ class: strategy.replace("org.apache.cassandra.locator.", ""), ...factors });
}

export function isSameReplication(given: Replication, stored: Replication): boolean {
  const { class: strategy = "", ...factors } = stored;
  // The server expands one number for all datacenters.
  const wanted = (name: string): string | undefined => given[name] ?? given.replication_factor;
  const hasAll = Object.keys(given).every((name) => name in stored || name === "replication_factor");
  return (
    strategy.endsWith(given.class ?? "") && hasAll && Object.entries(factors).every(([name, n]) => wanted(name) === n)
  );
}
