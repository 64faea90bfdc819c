/** For each type, values as PostgreSQL's input text. */
export const SAMPLES = {
  boolean: ["t", "f"],
  smallint: ["-32768", "32767"],
  integer: ["-2147483648", "0"],
  bigint: ["-9223372036854775808", "9007199254740993"],
  real: ["0.1", "3.4028235e38", "1e-45", "NaN", "-Infinity", "-0"],
  "double precision": ["0.1", "1.7976931348623157e308", "5e-324", "NaN", "Infinity", "-0"],
  numeric: ["123456789012345678901234567890.123456789012345678901234567890", "0.00000001000", "-0.5", "100"],
  "numeric(10, 2)": ["-99999999.99", "0"],
  "numeric(2, -3)": ["12000"],
  text: ["", " ", "a\tb\nc\r\\N\\", "\\.", "é😀'\"", "NULL"],
  "varchar(5)": ["abcde"],
  "char(4)": ["ab"],
  bytea: ["\\x", "\\x00ff5c0a"],
  date: ["2031-04-05", "0001-01-01 BC", "4713-01-01 BC", "5874897-12-31", "infinity", "-infinity"],
  time: ["00:00", "23:59:59.999999"],
  timetz: ["06:07:08+05:30"],
  timestamp: ["1969-12-31 23:59:59.999999", "0044-03-15 12:00 BC", "294276-12-31 23:59:59", "infinity", "-infinity"],
  timestamptz: ["2031-04-05 06:07:08.000001+02", "0044-03-15 12:00+01 BC", "infinity", "-infinity"],
  interval: ["1 year -2 days 00:00:00.5"],
  uuid: ["123e4567-e89b-12d3-a456-426614174000"],
  json: ['{"b": 1,  "a": 12345678901234567890.0}', '"text"', "null"],
  jsonb: ['{"b": [1, null], "a": "\\n"}'],
  inet: ["10.0.0.1", "::1/64"],
  money: ["-12.34"],
  "bit(3)": ["101"],
  int4range: ["[1,5)"],
  point: ["(1.5,2)"],
  mood: ["sad"],
  positive: ["7"],
  pair: ['(1,"a b")', "(,)"],
  "integer[]": ["{}", "{1,NULL,-3}"],
  "text[]": ['{"","NULL",NULL,"a,b","\\"{\\\\",é}'],
  "bytea[]": ['{"\\\\x00ff"}'],
  "boolean[]": ["{t,f}"],
  "numeric(5, 1)[]": ["{1.5}"],
  "double precision[]": ["{NaN,1e300}"],
  "timestamptz[]": ['{"2031-04-05 06:07:08+00",infinity}'],
  "date[]": ['{"0044-03-15 BC"}'],
  "uuid[]": ["{123e4567-e89b-12d3-a456-426614174000}"],
  "jsonb[]": ['{"{\\"a\\": 1}"}'],
  "mood[]": ["{ok,sad}"],
  "box[]": ["{(1,1),(0,0);(2,2),(1,1)}"],
};

const TYPES = Object.keys(SAMPLES);
const ROW_COUNT = 7;

export const CUSTOM_TYPES = `CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE DOMAIN positive AS int CHECK (VALUE > 0);
  CREATE TYPE pair AS (n int, s text)`;

/** Each column is named after its type. */
export const createEveryType = (table) =>
  `CREATE TABLE ${table} (id int PRIMARY KEY, ${TYPES.map((type) => `"${type}" ${type}`).join(", ")})`;

export async function fillEveryType(db, table) {
  for (let id = 0; id < ROW_COUNT; id++) {
    const values = [id, ...TYPES.map((type) => SAMPLES[type][id] ?? null)];
    await db.run(`INSERT INTO ${table} VALUES (${values.map((_, index) => `$${index + 1}`)})`, values);
  }
}
