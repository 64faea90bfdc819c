// Users store these UUIDs as keys, so the way in which they are computed must never change.
import { type DataType, type Row, ValueError } from "@outfall/connector-api";
import { uuidOf } from "../../mapping/row-ids.ts";
import { QueryError } from "../syntax/tree.ts";
import { cast } from "../values/cast.ts";
import type { Expression } from "../values/expression.ts";
import { argumentsOf, type Call, type SqlFunctions } from "./definition.ts";

const UUID: DataType = { kind: "string", holds: "uuid" };
/** A version 1 UUID counts steps of 100 nanoseconds since 15 October 1582, in 60 bits. */
const STEPS_BEFORE_1970 = 122_192_928_000_000_000n;
const STEP_NANOS = 100n;

/** A UUID from the values' text. Without values, it is made from the row and the place where the row was read. */
function uuidFrom(values: readonly Expression[], call: Call): (row: Row) => string {
  if (values.length > 0) return (row) => uuidOf(JSON.stringify(values.map(({ evaluate }) => evaluate(row))));
  const identity = call.useIdentity();
  return () => identity().uuid();
}

function withTime(uuid: string, timestamp: bigint): string {
  const steps = (timestamp + STEPS_BEFORE_1970 * STEP_NANOS) / STEP_NANOS;
  if (BigInt.asUintN(60, steps) !== steps) throw new ValueError("a timeuuid needs a time from the years 1583 to 5235");
  const hex = steps.toString(16).padStart(15, "0");
  return `${hex.slice(7)}-${hex.slice(3, 7)}-1${hex.slice(0, 3)}${uuid.slice(18)}`;
}

export const UUIDS: SqlFunctions = {
  UUID: (call) => ({ type: UUID, evaluate: uuidFrom(argumentsOf(call, ["shown..."]), call) }),
  TIMEUUID(call) {
    if (call.args.length === 0) {
      const message = "TIMEUUID needs a time, because the clock would give another value when the row is read again.";
      throw new QueryError(call.at, message, "Give it a column, as in TIMEUUID(created_at).");
    }
    const [time, ...values] = argumentsOf(call, ["temporal", "shown..."]);
    const { evaluate: timeOf } = cast(time, { kind: "timestamp" });
    const uuid = uuidFrom(values, call);
    const evaluate = (row: Row): string | null => {
      const timestamp = timeOf(row) as bigint | null;
      return timestamp === null ? null : withTime(uuid(row), timestamp);
    };
    return { type: UUID, evaluate };
  },
};
