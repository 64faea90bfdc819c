import { camelCase, kebabCase, pascalCase } from "change-case";

export const COMMIT_MODELS = ["writer", "committer", "aggregated"] as const;
export type CommitModel = (typeof COMMIT_MODELS)[number];

/** The name is used in a path, a package name and identifiers. */
const NAME = /^[a-z][a-z0-9]*([-_ ][a-z0-9]+)*$/i;
const LONGEST_NAME = 50;

export interface Names {
  /** Such as `my-store`. */
  readonly slug: string;
  /** Such as `MyStore`. */
  readonly pluginName: string;
  /** Such as `myStore`. */
  readonly identifier: string;
}

export interface Request extends Names {
  readonly kind: "source" | "sink";
  readonly commit: CommitModel;
}

export function namesOf(name: string): Names {
  if (name.length > LONGEST_NAME || !NAME.test(name)) {
    throw new Error(`A name starts with a letter, and has up to ${LONGEST_NAME} letters, digits and dashes: my-store.`);
  }
  const style = { mergeAmbiguousCharacters: true };
  return { slug: kebabCase(name), pluginName: pascalCase(name, style), identifier: camelCase(name, style) };
}

export function exportName({ identifier, kind }: Request): string {
  return identifier + pascalCase(kind);
}
