import type { OptionPath } from "@outfall/connector-api";
import type { Location } from "../model/problem.ts";
import type { Scalar } from "./hocon/syntax.ts";

/** A resolved value with its place in the file. Plain JSON that keeps key order and every digit. */
export type Config =
  | Scalar
  | ConfigObject
  | { readonly type: "list"; readonly items: readonly Config[]; readonly at: Location }
  /** A placeholder for a value that could not be resolved, so that the rest of the job can still be checked. */
  | { readonly type: "unresolved"; readonly at: Location };

export interface ConfigObject {
  readonly type: "object";
  readonly entries: readonly ConfigEntry[];
  readonly at: Location;
}

export interface ConfigEntry {
  readonly key: string;
  readonly value: Config;
  /** The location of the key. */
  readonly at: Location;
}

export function withEntries(config: ConfigObject, keep: (key: string) => boolean): ConfigObject {
  return { ...config, entries: config.entries.filter((entry) => keep(entry.key)) };
}

export function hasUnresolved(config: Config): boolean {
  if (config.type === "list") return config.items.some(hasUnresolved);
  if (config.type === "object") return config.entries.some((entry) => hasUnresolved(entry.value));
  return config.type === "unresolved";
}

/** Converts to the input of `parseOptions`. A number such as 1.50 that JavaScript would alter stays text. */
export function toPlain(config: Config): unknown {
  switch (config.type) {
    case "string":
      return config.text;
    case "number":
      return String(Number(config.text)) === config.text ? Number(config.text) : config.text;
    case "boolean":
      return config.text === "true";
    case "null":
      return null;
    case "unresolved":
      // Not null, so that the option still counts as set.
      return "?";
    case "list":
      return config.items.map(toPlain);
    case "object": {
      const object = Object.fromEntries(config.entries.map(({ key, value }) => [key, toPlain(value)]));
      const keys = config.entries.map(({ key }) => key);
      // An object lists keys such as "10" first and in numeric order, but key order is column order.
      return keys.some((key) => /^\d+$/.test(key)) ? new Proxy(object, { ownKeys: () => keys }) : object;
    }
  }
}

/** The deepest value that the path leads to, and where it is written. A dotted key may be spelled as nested blocks. */
export function locate(config: Config, path: OptionPath, at = config.at): { value: Config; at: Location } {
  const [step, ...rest] = path;
  if (config.type === "list" && typeof step === "number" && config.items[step]) {
    return locate(config.items[step], rest);
  }
  if (config.type === "object" && typeof step === "string") {
    const exact = config.entries.find(({ key }) => key === step);
    if (exact) return locate(exact.value, rest, exact.at);
    const parent = config.entries.find(({ key, value }) => value.type === "object" && step.startsWith(`${key}.`));
    if (parent) return locate(parent.value, [step.slice(parent.key.length + 1), ...rest], parent.at);
  }
  return { value: config, at };
}
