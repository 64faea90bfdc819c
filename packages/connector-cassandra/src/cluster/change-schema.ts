import { setTimeout as sleep } from "node:timers/promises";
import { ConnectorError, type Context } from "@outfall/connector-api";
import { Retrier } from "./retry.ts";
import type { Session } from "./session.ts";

const SCHEMA_CHANGE_TIMEOUT_MS = 60_000;
/** A node that has missed a schema change fetches it about a minute later. */
const AGREEMENT_SECONDS = 180;

/** Runs a CREATE or ALTER statement, and waits until every node knows of it. */
export async function changeSchema(
  session: Session,
  statement: string,
  timeoutMs: number,
  context: Context,
): Promise<void> {
  const activity = statement.replace(/ IF NOT EXISTS( \S+).*/s, "$1");
  const readTimeout = Math.max(timeoutMs, SCHEMA_CHANGE_TIMEOUT_MS);
  await new Retrier(activity, context).run(() => session.client.execute(statement, [], { readTimeout }));
  await waitForAgreement(session, context.signal);
}

/** A node that does not know a table yet would refuse its rows. */
async function waitForAgreement({ client }: Session, signal: AbortSignal): Promise<void> {
  // The driver documents this method, but its types lack it.
  const metadata = client.metadata as unknown as { checkSchemaAgreement(): Promise<boolean> };
  for (let waited = 0; !(await metadata.checkSchemaAgreement()); waited++) {
    if (waited === AGREEMENT_SECONDS) {
      throw new ConnectorError('The nodes do not agree on the schema. Check them with "nodetool describecluster".');
    }
    await sleep(1000, undefined, { signal });
  }
}
