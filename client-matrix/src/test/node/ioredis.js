// What applications do with ioredis. Arguments: the port, and whether the pool runs scripts.
import assert from "node:assert/strict";
import Redis from "ioredis";

const [port, runsScripts] = process.argv.slice(2);
const keys = Array.from({ length: 30 }, (_, i) => `key:${i}`);
const redis = new Redis(Number(port), "127.0.0.1");

assert.match(String(await redis.hello()), /proto,3/);
const written = await redis.pipeline(keys.map((key) => ["set", key, key, "EX", 100])).exec();
assert.deepEqual(written, keys.map(() => [null, "OK"]));
assert.deepEqual(await redis.mget(...keys, "none"), [...keys, null]);
await redis.hset("user", { name: "Zoë" });
assert.deepEqual(await redis.hgetall("user"), { name: "Zoë" });

const pages = await redis.scanStream({ match: "key:*" }).toArray();
assert.deepEqual(pages.flat().sort(), keys.toSorted());

// A rate limiter, and a transaction in which one command fails.
assert.deepEqual(await redis.multi().incr("n").expire("n", 60).exec(), [[null, 1], [null, 1]]);
const [[failure], [, count]] = await redis.multi().incr("key:0").incr("n").exec();
assert.match(failure.message, /not an integer/);
assert.equal(count, 2);

redis.defineCommand("take", { numberOfKeys: 1, lua: "return redis.call('GETDEL', KEYS[1])" });
if (runsScripts === "true") {
  // It sends the script once, and then only its digest, whichever server has the key.
  for (const key of keys) {
    assert.equal(await redis.take(key), key);
  }
} else {
  await assert.rejects(redis.take("key:0"), /Redis or Valkey/);
}

assert.equal(await redis.quit(), "OK");
console.log("passed");
