// The option `replication`.

import type { OptionsError } from "@outfall/connector-api";
import { optionError } from "@outfall/connector-api";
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
    throw optionError("replication", '"replication" is not valid.', `${EXAMPLES}.`);
  });
  return { class: "NetworkTopologyStrategy", ...Object.fromEntries(settings) };
}

/** `datacenters` has each node's datacenter. Throws `OptionsError`, because Outfall could not alter the keyspace later. */
export function requireEnoughNodes({ class: strategy, ...factors }: Replication, datacenters: readonly string[]): void {
  const nodes = nodesByDatacenter(datacenters);
  const fewest = strategy?.endsWith("SimpleStrategy") ? datacenters.length : Math.min(...nodes.values());
  for (const [name, factor] of Object.entries(factors)) {
    const available = name === "replication_factor" ? fewest : nodes.get(name);
    if (available !== undefined && Number.parseInt(factor, 10) <= available) continue;
    const message =
      available === undefined
        ? `The target has no datacenter "${name}".`
        : `"replication" asks for ${factor} replicas where the target has only ${available} ${available === 1 ? "node" : "nodes"}.`;
    throw optionError("replication", message, `Try ${suggestReplication(datacenters)}.`);
  }
}

function nodesByDatacenter(datacenters: readonly string[]): Map<string, number> {
  return new Map(datacenters.map((name) => [name, datacenters.filter((other) => other === name).length]));
}

function suggestReplication(datacenters: readonly string[]): string {
  const text = [...nodesByDatacenter(datacenters)].map(([name, nodes]) => `${name}:${Math.min(nodes, 3)}`).join();
  return `--to replication=${text}, or replication = "${text}" in a job file`;
}

/** The source's replication is never assumed, because the target may have other datacenters. */
export function missingReplication(
  keyspace: string,
  datacenters: readonly string[],
  ofSource?: Replication,
): OptionsError {
  const source = ofSource ? ` The source has ${showReplication(ofSource)}.` : "";
  return optionError(
    "keyspace",
    `The keyspace "${keyspace}" does not exist, and it cannot be created without "replication".${source}`,
    `${EXAMPLES}. For this cluster, try ${suggestReplication(datacenters)}.`,
  );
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
