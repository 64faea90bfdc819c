import { isDeepStrictEqual } from "node:util";
import type { z } from "zod";
import { isRecord } from "../data/json.ts";
import { describeOptions, type OptionSchema } from "./define.ts";
import { normalize } from "./normalize.ts";

/**
 * The options that must stay the same when a run is resumed: all except secret and adjustable options.
 * The result does not depend on their order or spelling, or on whether a default is written out.
 */
export function identifyingOptions(options: z.ZodType, written: unknown): Record<string, unknown> {
  const schema = describeOptions(options);
  const normalized = normalize(written, schema, [], { errors: [], warnings: [], secrets: [] });
  return identifyingPart(normalized, schema) as Record<string, unknown>;
}

function identifyingPart(value: unknown, schema: OptionSchema): unknown {
  if (schema.secret || schema.adjustable || isDeepStrictEqual(value, schema.default)) return undefined;
  if (schema.secretPart && typeof value === "string") return value.replace(new RegExp(schema.secretPart, "g"), "");
  const { items, properties, additionalProperties } = schema;
  if (items && Array.isArray(value)) return value.map((item) => identifyingPart(item, items));
  if (!isRecord(value) || !(properties || isRecord(additionalProperties))) return value;

  const others = isRecord(additionalProperties) ? additionalProperties : {};
  const parts = Object.keys(value)
    .sort()
    .map((key) => [key, identifyingPart(value[key], properties?.[key] ?? others)]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}
