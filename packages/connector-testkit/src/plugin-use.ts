import assert from "node:assert/strict";
import type { Awaitable, Logger, PlanContext, z } from "@outfall/connector-api";
import { parseOptions } from "@outfall/connector-api/options";

export const QUIET: Logger = { debug() {}, info() {}, warn() {} };

export interface Configured {
  readonly options: unknown;
  /** The value as it comes back from a checkpoint. Throws if it is not JSON, or holds a secret. */
  stored<T>(value: T, what: string): T;
}

export function configure(schema: z.ZodType, written: unknown): Configured {
  const { options, errors, warnings, secrets } = parseOptions(schema, written);
  assert.deepEqual([...errors, ...warnings], [], "the fixture's options must be valid");
  return {
    options,
    stored(value, what) {
      if (value === undefined) return value;
      const text = JSON.stringify(value, (key, item: unknown) => {
        assert(isJsonPart(item), `${what} must be JSON, and "${key}" is not`);
        return item;
      });
      const secret = secrets.find((word) => word !== "" && text.includes(JSON.stringify(word).slice(1, -1)));
      assert(secret === undefined, `${what} must hold no secret`);
      return JSON.parse(text);
    },
  };
}

/** Closes the plan's `keepOpen` resources at once. A plugin must work without them, as it must in another process. */
export async function planning<T>(plan: (calls: Pick<PlanContext, "warn" | "keepOpen">) => Awaitable<T>): Promise<T> {
  const kept: Parameters<PlanContext["keepOpen"]>[0][] = [];
  try {
    return await plan({ warn() {}, keepOpen: (resource) => kept.push(resource) });
  } finally {
    for (const resource of kept) await resource.close();
  }
}

function isJsonPart(item: unknown): boolean {
  if (typeof item === "number") return Number.isFinite(item);
  if (typeof item !== "object") return ["string", "boolean", "undefined"].includes(typeof item);
  return item === null || Array.isArray(item) || [null, Object.prototype].includes(Object.getPrototypeOf(item));
}
