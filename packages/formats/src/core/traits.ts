/** What other code may ask about a format. It never asks for the name. */
export interface Traits {
  /** The bytes are not read in order, and a file's ending does not mean outer compression. */
  readonly needsRandomAccess?: boolean;
  /** Changes must be applied in order, so one reader must read all the inputs. */
  readonly holdsChanges?: boolean;
  /** Kafka Connect's values: a date is a count of days, and fields come and go. */
  readonly isConnect?: boolean;
  /** The input names its columns and gives their types. */
  readonly hasSchema?: boolean;
  /** Without a schema, numbers are text too. */
  readonly isUntyped?: boolean;
  /** Values are JSON, also inside lists and objects. */
  readonly isJson?: boolean;
  /** Bytes are stored as they are, and nested values have Hive's separators. */
  readonly isHive?: boolean;
  /** Cells may be dates without a zone. */
  readonly hasDateCells?: boolean;
}
