export { type Discovery, discoverPlugins } from "./discover.ts";
export { firstPartyPackage, firstPartyPackageForScheme } from "./first-party.ts";
export type { BrokenPackage, InstalledPlugin } from "./manifest.ts";
