export { type Discovery, discoverPlugins } from "./discover.ts";
export { firstPartyPackage, firstPartyPackageForLanguage, firstPartyPackageForScheme } from "./first-party.ts";
export type { BrokenPackage, InstalledPlugin } from "./manifest.ts";
