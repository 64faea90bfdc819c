export { type Discovery, discoverPlugins } from "./discover.ts";
export {
  firstPartyPackage,
  firstPartyPackageForFormat,
  firstPartyPackageForLanguage,
  firstPartyPackageForScheme,
} from "./first-party.ts";
export type { BrokenPackage, InstalledFormat, InstalledPlugin } from "./manifest.ts";
