// A keyspace of 20 tables for a migration, an application that writes to it, and 20 ways to damage a copy of it.
import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../outfall.fixture.ts";

const ROWS = 150;
const uuid = (n) => `00000000-0000-1000-8000-${String(n).padStart(12, "0")}`;

const TYPES = [
  'CREATE TYPE "Zone" ("Zip Code" int, code text)',
  'CREATE TYPE address (street text, zone frozen<"Zone">)',
  "CREATE TYPE a_person (name text, homes list<frozen<address>>)",
  "CREATE TYPE unused (x int)",
];

/** For each table: its definition, and the columns and values of row n. */
export const TABLES = {
  users: ["(id int PRIMARY KEY, name text, age int)", (n) => `(id, name, age) VALUES (${n}, 'u${n}', ${n % 90})`],
  '"Users"': ["(id int PRIMARY KEY, name text)", (n) => `(id, name) VALUES (${n}, 'U${n}')`],
  '"select"': [
    `("from" text, "a ""b""" int, "é 😀" text, "x'y" text, PRIMARY KEY ("from", "a ""b""")) WITH comment = 'it''s odd'`,
    (n) => `("from", "a ""b""", "é 😀", "x'y") VALUES ('k${n % 7}', ${n}, 'é', '')`,
  ],
  events: [
    `(site text, day date, at timestamp, id timeuuid, body blob, PRIMARY KEY ((site, day), at, id))
      WITH CLUSTERING ORDER BY (at DESC, id ASC)
      AND compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_size': 7} AND gc_grace_seconds = 3600`,
    (n) => `(site, day, at, id, body) VALUES ('s${n % 3}', '2031-01-0${1 + (n % 2)}', ${n >> 3}, ${uuid(n)}, 0x00ff)`,
  ],
  sessions: [
    "(id uuid PRIMARY KEY, data text) WITH default_time_to_live = 86400 AND compression = {'class': 'ZstdCompressor'}",
    (n) => `(id, data) VALUES (${uuid(n)}, 'd${n}')`,
  ],
  carts: [
    "(owner int, item int, note text STATIC, amount decimal, PRIMARY KEY (owner, item))",
    (n) =>
      n < 10
        ? `(owner, note) VALUES (${1000 + n}, 'alone')`
        : `(owner, item, note, amount) VALUES (${n % 9}, ${n}, 'n', ${n}.50)`,
  ],
  tags: ["(id int PRIMARY KEY, v int, tags set<text>)", (n) => `(id, v, tags) VALUES (${n}, 0, {'a', 't${n}'})`],
  prices: [
    "(id int PRIMARY KEY, v int, prices map<text, double>)",
    (n) => `(id, v, prices) VALUES (${n}, 0, {'eur': ${n}.5})`,
  ],
  playlists: [
    "(id int PRIMARY KEY, v int, songs list<text>)",
    (n) => `(id, v, songs) VALUES (${n}, 0, ['b', 'a', 'b'])`,
  ],
  homes: [
    "(id int PRIMARY KEY, v int, home address)",
    (n) => `(id, v, home) VALUES (${n}, 0, {street: 's', zone: {"Zip Code": ${n}}})`,
  ],
  people: [
    "(id int PRIMARY KEY, who frozen<a_person>)",
    (n) => `(id, who) VALUES (${n}, {name: 'p', homes: [{street: 's${n}'}]})`,
  ],
  by_zone: [
    '(zone frozen<"Zone">, at frozen<tuple<int, text>>, v varint, PRIMARY KEY (zone, at))',
    (n) => `(zone, at, v) VALUES ({"Zip Code": ${n % 5}, code: 'c'}, (${n - 70}, 'x'), ${n}00000000000000000000)`,
  ],
  nested: [
    "(id int PRIMARY KEY, m frozen<map<int, frozen<set<inet>>>>)",
    (n) => `(id, m) VALUES (${n}, {${n}: {'::1', '1.2.3.4'}})`,
  ],
  only_keys: ["(a int, b int, PRIMARY KEY (a, b))", (n) => `(a, b) VALUES (${n % 4}, ${n})`],
  simple: [
    "(id bigint PRIMARY KEY, a ascii, b boolean, f float, s smallint, t time, y tinyint, d duration)",
    (n) => `(id, a, b, f, s, t, y, d) VALUES (${n}, 'a', true, NaN, -${n}, ${n}, 1, 1mo${n}ns)`,
  ],
  orders: [
    "(id int PRIMARY KEY, status text, total int)",
    (n) => `(id, status, total) VALUES (${n}, 's${n % 3}', ${n})`,
  ],
  wide: [
    "(p int, c text, v int, PRIMARY KEY (p, c)) WITH caching = {'rows_per_partition': '10'}",
    (n) => `(p, c, v) VALUES (1, 'c${n}', ${n})`,
  ],
  empty: ["(id int PRIMARY KEY, v text) WITH bloom_filter_fp_chance = 0.2"],
  hits: ["(id int PRIMARY KEY, n counter, m counter)"],
  day_hits: ["(site int, day int, total counter STATIC, n counter, PRIMARY KEY (site, day))"],
};

export async function fillShop(db) {
  await db.run(
    ...TYPES,
    ...Object.entries(TABLES).map(([name, [definition]]) => `CREATE TABLE ${name} ${definition}`),
    "CREATE INDEX ON orders (status)",
    'CREATE INDEX "PriceKeys" ON prices (keys(prices))',
    `CREATE MATERIALIZED VIEW users_by_age AS SELECT id, age FROM users WHERE age IS NOT NULL AND id IS NOT NULL
      PRIMARY KEY (age, id) WITH CLUSTERING ORDER BY (id DESC)`,
  );
  for (let n = 0; n < ROWS; n++) {
    const using = `USING TIMESTAMP ${1_700_000_000_000_000 + n}${n % 3 === 0 ? ` AND TTL ${50_000 + n}` : ""}`;
    const inserts = Object.entries(TABLES).flatMap(([name, [, row]]) =>
      row ? `INSERT INTO ${name} ${row(n)} ${using}` : [],
    );
    await Promise.all(inserts.map((statement) => db.run(statement)));
    await db.run(
      `UPDATE users USING TIMESTAMP ${1_700_000_001_000_000 + n} AND TTL 90000 SET name = 'v${n}' WHERE id = ${n}`,
      `UPDATE hits SET n = n + ${n} WHERE id = ${n}`,
      `UPDATE day_hits SET total = total + 1, n = n + ${n} WHERE site = ${n % 3} AND day = ${n}`,
    );
  }
}

/**
 * Sends each write to one cluster and then to the other, with each cluster's own write time. It uses the rows 100 and
 * above. Every second write goes to the same row.
 */
export function startApplication(clusters) {
  const random = seeded("application");
  const writes = [
    (id, v) => `UPDATE users SET name = 'live${v}' WHERE id = ${id}`,
    (id, v) => `INSERT INTO orders (id, status, total) VALUES (${id + 30}, 'new', ${v}) USING TTL 70000`,
    (id) => `DELETE FROM orders WHERE id = ${id + 30}`,
    (id, v) => `UPDATE tags SET tags = tags + {'x${v % 3}'} WHERE id = ${id}`,
    (id, v) => `UPDATE tags SET tags = tags - {'x${v % 3}'}, v = ${v} WHERE id = ${id}`,
    (id, v) => `UPDATE prices SET prices['usd'] = ${v} WHERE id = ${id}`,
    (id, v) => `UPDATE playlists SET songs = ['s${v}', 'a'] WHERE id = ${id}`,
    (id, v) => `UPDATE homes SET home.street = 's${v}' WHERE id = ${id}`,
    (id, v) => `UPDATE carts SET note = 'n${v}', amount = ${v} WHERE owner = 100 AND item = ${id}`,
    (id, v) => `INSERT INTO wide (p, c, v) VALUES (1, 'c${id}', ${v})`,
    (id) => `DELETE FROM wide WHERE p = 1 AND c = 'c${id}'`,
  ];
  let isStopped = false;
  let count = 0;
  const running = (async () => {
    for (; !isStopped; count++) {
      const statement = writes[random(writes.length)](count % 2 ? 100 : 100 + random(50), count);
      for (const db of random(2) ? clusters : clusters.toReversed()) {
        await db.run(statement);
        await sleep(random(8));
      }
    }
    return count;
  })();
  return () => {
    isStopped = true;
    return running;
  };
}

/** Statements for the target, each with the start of the finding that it causes. They use the rows below 100. */
export const DAMAGE = [
  ["DELETE FROM users WHERE id = 1", 'missing: shop.users {"id":1}'],
  ["UPDATE users SET age = 99 WHERE id = 2", 'differing: shop.users {"id":2}: "age" should be 2 and is 99'],
  ["DELETE age FROM users WHERE id = 4", 'differing: shop.users {"id":4}: "age" should be 4 and is null'],
  ["UPDATE users SET name = 'v5' WHERE id = 5", 'differing: shop.users {"id":5}: the TTL of "name"'],
  ["INSERT INTO users (id, name) VALUES (-1, 'x')", 'extra: shop.users {"id":-1}'],
  [`UPDATE "Users" SET name = 'u7' WHERE id = 7`, 'differing: shop.Users {"id":7}'],
  [`DELETE FROM "select" WHERE "from" = 'k1' AND "a ""b""" = 8`, 'missing: shop.select {"from":"k1","a \\"b\\"":8}'],
  [
    `INSERT INTO events (site, day, at, id) VALUES ('s0', '2031-01-01', 3, ${uuid(999)})`,
    'extra: shop.events {"site":"s0"',
  ],
  ["UPDATE carts SET note = 'other' WHERE owner = 1001", 'differing: shop.carts {"owner":1001}'],
  ["UPDATE carts SET note = 'new' WHERE owner = 2000", 'extra: shop.carts {"owner":2000}'],
  ["UPDATE tags SET tags = tags + {'z'} WHERE id = 10", 'differing: shop.tags {"id":10}'],
  ["DELETE prices['eur'] FROM prices WHERE id = 11", 'differing: shop.prices {"id":11}'],
  ["UPDATE playlists SET songs = ['a', 'b', 'b'] WHERE id = 13", 'differing: shop.playlists {"id":13}'],
  ["UPDATE homes SET home.street = 't' WHERE id = 14", 'differing: shop.homes {"id":14}'],
  [`DELETE FROM by_zone WHERE zone = {"Zip Code": 1, code: 'c'} AND at = (-54, 'x')`, "missing: shop.by_zone "],
  ["DELETE FROM only_keys WHERE a = 1 AND b = 17", 'missing: shop.only_keys {"a":1,"b":17}'],
  ["INSERT INTO only_keys (a, b) VALUES (1, 18)", 'extra: shop.only_keys {"a":1,"b":18}'],
  ["INSERT INTO wide (p, c, v) VALUES (1, 'c50x', 0)", 'extra: shop.wide {"p":1,"c":"c50x"}'],
  ["INSERT INTO empty (id) VALUES (1)", 'extra: shop.empty {"id":1}'],
  ["UPDATE hits SET n = n + 1 WHERE id = 20", 'differing: shop.hits {"id":20}: "n" should be 20 and is 21'],
];
