import { setTimeout as sleep } from "node:timers/promises";
import { expect, vi } from "vitest";

export const KILLS = Number(process.env.OUTFALL_SOAK_KILLS ?? 50);
export const SEED = process.env.OUTFALL_SEED ?? "1";
export const TIMEOUT = { timeout: 300_000 + 10_000 * KILLS };
export const PATIENT = { timeout: 120_000, interval: 5 };

export const waitForLog = ({ child, output }, ...texts) =>
  vi.waitUntil(() => texts.every((text) => output.stderr.includes(text)) || child.exitCode !== null, PATIENT);

/**
 * Runs the job, and kills it `KILLS` times, mostly soon after `wait`. The server restarts twice, and only an error that
 * has its `inErrors` text may end the job by itself. Returns each process's log.
 */
export async function killRepeatedly(launch, server, random, wait) {
  const logs = [];
  for (let kill = 1; kill <= KILLS; kill++) {
    const job = await launch(kill);
    const { child, ended } = job;
    // Without a checkpoint to wait for, the kill hits the start or the recovery.
    const isEarly = kill === 1 || random(4) === 0;
    if (!isEarly) await wait(job, kill);
    await sleep(random(isEarly ? 700 : 300));
    if (kill % Math.ceil(KILLS / 2.5) === 0) await server.restart();
    child.kill("SIGKILL");
    const { code, stderr } = await ended;
    expect(code === null || stderr.includes(server.inErrors), stderr).toBe(true);
    logs.push(stderr);
  }
  return logs;
}
