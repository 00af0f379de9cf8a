// What applications do with node-redis. Arguments: the port, and whether the pool runs scripts.
import assert from "node:assert/strict";
import { createClient, WatchError } from "redis";

const [port, runsScripts] = process.argv.slice(2);
const keys = Array.from({ length: 30 }, (_, i) => `key:${i}`);
const client = await createClient({ url: `redis://127.0.0.1:${port}` }).connect();
const other = await client.duplicate().connect();

assert.equal((await client.hello()).proto, 3);
await Promise.all(keys.map((key) => client.set(key, key, { expiration: { type: "EX", value: 100 } })));
assert.deepEqual(await client.mGet([...keys, "none"]), [...keys, null]);
await client.hSet("user", { name: "Zoë", visits: 1 });
assert.deepEqual({ ...(await client.hGetAll("user")) }, { name: "Zoë", visits: "1" });

const scanned = [];
for await (const page of client.scanIterator({ MATCH: "key:*" })) {
  scanned.push(...page);
}
assert.deepEqual(scanned.sort(), keys.toSorted());

assert.deepEqual(await keys.reduce((multi, key) => multi.getDel(key), client.multi()).exec(), keys);
await client.watch("n");
await other.incr("n");
await assert.rejects(client.multi().incr("n").exec(), WatchError);

const script = client.eval("return redis.call('INCR', KEYS[1])", { keys: ["n"] });
if (runsScripts === "true") {
  assert.equal(await script, 2);
} else {
  await assert.rejects(script, /Redis or Valkey/);
}

await Promise.all([client.close(), other.close()]);
console.log("passed");
