import { suggestChoice } from "@outfall/connector-api/options";
import { type Discovery, firstPartyPackageForScheme, type InstalledPlugin } from "@outfall/plugin-discovery";
import { UsageError } from "../outcome.ts";

const SCHEME = /^([a-z][a-z0-9+.-]+):\/\//i;
/** The scheme of a path that has none. */
const PATH_SCHEME = "file";

/** The plugin that declares the location's URL scheme or, for a path, its file ending. Throws `UsageError`. */
export function choosePlugin({ plugins }: Discovery, kind: "source" | "sink", location: string): InstalledPlugin {
  const scheme = SCHEME.exec(location)?.[1]?.toLowerCase() ?? PATH_SCHEME;
  const own = plugins.filter((plugin) => plugin.kind === kind);
  const name = location.toLowerCase();
  const byEnding = own.filter(
    ({ extensions }) => scheme === PATH_SCHEME && extensions?.some((end) => name.endsWith(end)),
  );
  const claims = byEnding.length > 0 ? byEnding : own.filter(({ schemes }) => schemes?.includes(scheme));
  const [chosen, rival] = claims;
  const what = scheme === PATH_SCHEME ? "this file" : `${scheme}://`;
  const verb = kind === "source" ? "read" : "write";
  if (rival) {
    const packages = claims.map(({ packageName }) => packageName).join(" and ");
    throw new UsageError(`${packages} all offer to ${verb} ${what}. Uninstall all but one, or use a job file.`);
  }
  if (chosen) return chosen;

  const packageName = firstPartyPackageForScheme(scheme);
  const isOld = plugins.some((plugin) => plugin.packageName === packageName);
  const schemes = [...new Set(own.flatMap(({ schemes = [] }) => schemes))];
  const advice = packageName
    ? `${isOld ? "Upgrade" : "Install"} the package ${packageName}.`
    : `No @outfall package does: "npm search outfall-connector ${scheme}" looks for another. ${suggestChoice(scheme, schemes)}`;
  throw new UsageError(`No installed connector can ${verb} ${what}. ${advice}`);
}
