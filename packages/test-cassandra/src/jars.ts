import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { CASSANDRA_VERSION } from "./node.ts";

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId><artifactId>jars</artifactId><version>1</version>
  <dependencies><dependency>
    <groupId>org.apache.cassandra</groupId><artifactId>cassandra-all</artifactId><version>${CASSANDRA_VERSION}</version>
  </dependency></dependencies>
</project>`;

/** The folder with Cassandra's jars, which Maven fetches into the user's cache on first use. */
export async function cassandraJars(): Promise<string> {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const home = join(cache, "outfall-jars", `cassandra-${CASSANDRA_VERSION}`);
  const jars = join(home, "lib");
  if (existsSync(jars)) return jars;

  console.error(`Fetching Cassandra ${CASSANDRA_VERSION} with Maven into ${home} ...`);
  await mkdir(home, { recursive: true });
  const staging = await mkdtemp(join(home, "fetch-"));
  try {
    await writeFile(join(staging, "pom.xml"), POM);
    const goal = ["dependency:copy-dependencies", "-DincludeScope=runtime", "-DoutputDirectory=lib"];
    await promisify(execFile)("mvn", ["--quiet", "--batch-mode", ...goal], { cwd: staging }).catch((cause) => {
      throw new Error(`Maven could not fetch Cassandra:\n${cause.stdout}`, { cause });
    });
    // Another process may have fetched them meanwhile.
    if (!existsSync(jars)) await rename(join(staging, "lib"), jars);
    return jars;
  } finally {
    await rm(staging, { recursive: true });
  }
}
