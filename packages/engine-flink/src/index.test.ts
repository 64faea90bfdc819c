import { expect, onTestFinished, test, vi } from "vitest";
import { flinkEngine } from "./index.ts";

test("the launcher is that of FLINK_HOME, and its command has no setting", () => {
  vi.stubEnv("FLINK_HOME", "/opt/flink");
  onTestFinished(() => void vi.unstubAllEnvs());
  const settings = { "s3.secret-key": "hunter2" };
  expect(flinkEngine.prepareLaunch({ master: "host:8081", settings, folder: "", socket: "s" })).toEqual({
    program: "/opt/flink/bin/flink",
    args: ["run", "--jobmanager", "host:8081", "--python", expect.stringMatching(/driver\.py$/), "s"],
  });
});
