import { ConnectorError } from "@outfall/connector-api";
import type { Client } from "cassandra-driver";
import type { BatchConnections } from "./driver-connections.ts";
import { driverModule, type Internal } from "./driver-patches.ts";
import { describeFailure, isRefusal, nodeErrors } from "./errors.ts";
import { OPCODES, writeHeader } from "./frames.ts";
import type { BatchCall, CqlTransport, Page, Routing } from "./transport.ts";

const RequestHandler = driverModule("request-handler");
const PrepareHandler = driverModule("prepare-handler");
const { PrepareRequest, QueryRequest, Request } = driverModule("requests");
const { DefaultExecutionOptions } = driverModule("execution-options");

const NO_BYTES = Buffer.alloc(0);

/**
 * Sends through the driver, which manages connections, selects hosts and prepares statements again when needed.
 * The driver's value codecs are bypassed, because they allocate for every cell and lose precision. Most batches of a
 * large job go over `connections` instead.
 */
export function driverTransport(client: Client, connections: BatchConnections): CqlTransport {
  const optionsFor = (given: Routing | null): Internal => DefaultExecutionOptions.create(given, client);
  async function sendBatch(frame: Buffer, routing: Routing): Promise<readonly string[]> {
    const request = new EncodedRequest(frame, OPCODES.batch);
    try {
      const { info } = await RequestHandler.send(request, optionsFor(routing), client);
      request.release();
      return info.warnings ?? [];
    } catch (error) {
      return explainUnprepared(client, error);
    }
  }
  function sendByDriver(call: BatchCall): void {
    sendBatch(call.frame, call.routing).then(
      (warnings) => call.acknowledge(warnings),
      (error: unknown) => call.fail(error),
    );
  }
  return {
    async prepare(cql) {
      const policy = optionsFor(null).getLoadBalancingPolicy();
      const { queryId, meta } = await PrepareHandler.getPrepared(client, policy, cql, client.keyspace);
      return { id: queryId, parameters: meta.columns ?? [], partitionKeyIndexes: meta.partitionKeys ?? [] };
    },
    batch(call) {
      const connection = connections.choose(call.routing);
      if (connection) connection.send(call, sendByDriver);
      else sendByDriver(call);
    },
    execute(frame, routing) {
      const request = new EncodedRequest(frame, OPCODES.execute, true);
      return sendForPage(client, request, optionsFor(routing)).catch((error) => explainUnprepared(client, error));
    },
    async modify(frame, routing) {
      const request = new EncodedRequest(frame, OPCODES.execute, true);
      const handler = new (PageHandler as Internal)(request, optionsFor(routing), client);
      const result = await handler.send().catch((error: unknown) => explainUnprepared(client, error));
      // Only a conditional statement returns a row. Its first cell is the boolean "[applied]".
      const page: Page | undefined = result.rows?.page;
      return { isApplied: page ? page.cells[4] !== 0 : result.wasApplied(), warnings: result.info.warnings ?? [] };
    },
    query(cql, given) {
      const options = optionsFor(given);
      return sendForPage(client, new (PageQuery as Internal)(cql, null, options), options);
    },
  };
}

class EncodedRequest extends Request {
  constructor(
    private frame: Buffer,
    private readonly opcode: number,
    readonly wantsPage = false,
  ) {
    super();
  }

  write(_encoder: unknown, streamId: number): Buffer {
    writeHeader(this.frame, this.opcode, streamId);
    return this.frame;
  }

  /** Frees the frame early. The driver often keeps an answered request alive until a major garbage collection. */
  release(): void {
    this.frame = NO_BYTES;
  }
}

/**
 * If a statement cannot be prepared again, as after DROP TABLE, the driver reports only that no node was available.
 * Preparing the statement here gets the server's reason.
 */
async function explainUnprepared(client: Client, error: unknown): Promise<never> {
  const id = nodeErrors(error)
    .map(([, cause]) => (cause as Internal)?.queryId)
    .find(Boolean);
  const statement = id && (client.metadata as Internal).getPreparedById(id);
  if (!statement) throw error;
  const options = DefaultExecutionOptions.create(null, client);
  await RequestHandler.send(new PrepareRequest(statement.query), options, client).catch((cause: unknown) => {
    if (isRefusal(cause)) throw new ConnectorError(describeFailure(cause), { cause });
  });
  throw error;
}

class PageQuery extends QueryRequest {
  readonly wantsPage = true;
}

const patchedConnections = new WeakSet<object>();

/** Patches a connection so that it returns undecoded rows for requests that have `wantsPage`. */
function keepRowsUndecoded(connection: Internal): void {
  if (patchedConnections.has(connection)) return;
  patchedConnections.add(connection);
  const { parser } = connection;
  const parseRows = parser.parseRows.bind(parser);
  parser.parseRows = (frame: Internal, reader: Internal): void => {
    const { header, meta, flagsInfo: flags } = frame;
    if (!connection._operations.get(header.streamId)?.request?.wantsPage) {
      parseRows(frame, reader);
      return;
    }
    const rowCount = reader.readInt();
    const { keyspace, table, columns } = meta;
    const pageState = meta.pageState?.toString("hex");
    const cells = reader.slice(reader.offset);
    const page: Page = { keyspace, table, columns, rowCount, cells, pageState, readAt: Date.now() };
    parser.push({ header, result: { rows: { page }, flags } });
  };
}

class PageHandler extends RequestHandler {
  getNextConnection(): Internal {
    const next = super.getNextConnection();
    keepRowsUndecoded(next.connection);
    return next;
  }
}

async function sendForPage(client: Client, request: Internal, options: Internal): Promise<Page> {
  // If a socket write fails, the driver moves the request to another connection, which may not be patched. The driver
  // then decodes the rows itself, and throws ERR_OUT_OF_RANGE on the nulls in a list of TTLs. Either way there is no
  // page, so the request must be retried.
  const result = await new (PageHandler as Internal)(request, options, client).send().catch((error: Internal) => {
    if (error?.code !== "ERR_OUT_OF_RANGE") throw error;
  });
  if (!result?.rows?.page) throw new ConnectorError("the connection changed during the request", { transient: true });
  return result.rows.page;
}
