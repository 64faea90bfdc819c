/** A CQL literal for each type. */
const VALUES = {
  ascii: "'a,\"b\"'",
  text: "' naïve, \"列\"\r\n😀 '",
  blob: "0x00ff10",
  boolean: "true",
  tinyint: "-128",
  smallint: "32767",
  int: "-2147483648",
  bigint: "9223372036854775807",
  varint: "123456789012345678901234567890",
  decimal: "12345678901234567890.1200",
  float: "0.1",
  double: "NaN",
  date: "'2031-04-05'",
  time: "'06:07:08.123456789'",
  timestamp: "'2031-04-05 06:07:08.009Z'",
  duration: "1mo2d3ns",
  uuid: "123e4567-e89b-42d3-a456-426614174000",
  timeuuid: "50554d6e-29bb-11e5-b345-feff819cdc9f",
  inet: "'::1'",
  "list<text>": "['b', '', 'a']",
  "set<blob>": "{0x, 0x12}",
  "map<timestamp, decimal>": "{'2031-04-05 06:07:08Z': 1.50}",
  "tuple<int, text>": "(1, null)",
  "vector<float, 2>": "[0.1, -3]",
  "frozen<address>": "{street: 'a', zips: [1, 2]}",
};

/** Creates the tables "every" and "counts" in the keyspace. With `isFilled`, they get rows. */
export async function createEveryType(db, isFilled) {
  const names = Object.keys(VALUES).map((type) => `c_${/\w+/.exec(type)}`);
  await db.run(
    "CREATE TYPE address (street text, zips list<int>)",
    `CREATE TABLE every (id int PRIMARY KEY, ${Object.keys(VALUES).map((type, i) => `${names[i]} ${type}`)})`,
    "CREATE TABLE counts (id int PRIMARY KEY, n counter)",
  );
  if (!isFilled) return;
  await db.run(
    `INSERT INTO every (id, ${names}) VALUES (1, ${Object.values(VALUES)})`,
    "INSERT INTO every (id) VALUES (2)",
    "INSERT INTO every (id, c_text, c_blob) VALUES (3, '', 0x)",
    "UPDATE counts SET n = n + 7 WHERE id = 1",
  );
}
