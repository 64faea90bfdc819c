import type { ListingRules } from "./listing.ts";
import { listDataFiles } from "./listing.ts";
import type { SourceStorage } from "./storage.ts";

const WILDCARD = /[*?[{]/;

/** Cuts a path before its first part that has a wildcard. Returns nothing for a path without one. */
export function splitGlob(path: string): { base: string; glob: string } | undefined {
  const parts = path.split("/");
  const first = parts.findIndex((part) => WILDCARD.test(part));
  if (first < 0) return undefined;
  return {
    base: first === 0 ? "." : parts.slice(0, first).join("/") || "/",
    glob: parts.slice(first).join("/").replace(/\/+$/, ""),
  };
}

/** The data files that match the glob, and all those in directories that match it. */
export async function listMatches(storage: SourceStorage, glob: string, rules: ListingRules): Promise<string[]> {
  const { default: picomatch } = await import("picomatch");
  const compile = (patterns: string[]): ((name: string) => boolean) =>
    picomatch(patterns, { noextglob: true, nonegate: true, posix: true });
  const parts = glob.split("/");
  // Without this, "*.csv" would list every directory below the base.
  const mayEnter = compile([...parts.map((_, depth) => parts.slice(0, depth + 1).join("/")), `${glob}/**`]);
  const matches = compile([glob, `${glob}/**`]);
  return (await listDataFiles(storage, { ...rules, mayEnter: (name) => mayEnter(name) })).filter((name) =>
    matches(name),
  );
}
