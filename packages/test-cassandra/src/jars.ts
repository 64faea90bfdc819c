import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

const NO_DEPENDENCIES =
  "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>";

export function cacheFolder(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "outfall-jars", name);
}

/** The folder with these artifacts, each as `group:artifact:version`. Maven fetches them on first use. */
export async function mavenJars(name: string, artifacts: readonly string[], { alone = false } = {}): Promise<string> {
  const home = cacheFolder(name);
  const jars = join(home, "lib");
  if (existsSync(jars)) return jars;

  console.error(`Fetching ${name} with Maven into ${home} ...`);
  await mkdir(home, { recursive: true });
  const staging = await mkdtemp(join(home, "fetch-"));
  try {
    await writeFile(join(staging, "pom.xml"), pomOf(artifacts, alone));
    const goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=lib"];
    await promisify(execFile)("mvn", ["--quiet", "--batch-mode", ...goal], { cwd: staging }).catch((cause) => {
      throw new Error(`Maven could not fetch ${name}:\n${cause.stdout}`, { cause });
    });
    // Another process may have fetched them meanwhile.
    if (!existsSync(jars)) await rename(join(staging, "lib"), jars);
    return jars;
  } finally {
    await rm(staging, { recursive: true });
  }
}

function pomOf(artifacts: readonly string[], alone: boolean): string {
  const dependencies = artifacts.map((coordinates) => {
    const [group, artifact, version] = coordinates.split(":");
    const name = `<groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version>`;
    return `<dependency>${name}${alone ? NO_DEPENDENCIES : ""}</dependency>`;
  });
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>jars</artifactId><version>1</version>
  <dependencies>${dependencies.join("")}</dependencies>
</project>`;
}
