import type { PluginKind } from "@outfall/connector-api/host";
import catalog from "./first-party.json" with { type: "json" };

/** The Outfall package to install for a plugin that is missing. Only a hint: discovery treats all packages alike. */
export function firstPartyPackage(kind: PluginKind | "engine", name: string): string | undefined {
  return Object.entries<string>(catalog[kind]).find(([plugin]) => plugin.toLowerCase() === name.toLowerCase())?.[1];
}

/** The Outfall package to install for a URL scheme that no installed plugin declares. */
export function firstPartyPackageForScheme(scheme: string): string | undefined {
  return new Map(Object.entries(catalog.schemes)).get(scheme);
}

/** The Outfall package to install for a query language that no installed transform declares. */
export function firstPartyPackageForLanguage(language: keyof typeof catalog.languages): string {
  return catalog.languages[language];
}

/** The Outfall package to install for a format that is missing, by its name or its file ending. */
export function firstPartyPackageForFormat(nameOrEnding: string): string | undefined {
  return new Map(Object.entries(catalog.formats)).get(nameOrEnding);
}
