"""What applications do with redis-py. Arguments: the port, and whether the pool runs scripts."""

import sys
from unittest import TestCase

import redis

PORT = int(sys.argv[1])
RUNS_SCRIPTS = sys.argv[2] == "true"
KEYS = [b"key:%d" % i for i in range(30)]
check = TestCase()


def values(client: redis.Redis) -> None:
    check.assertTrue(client.set("k", b"\0\r\n\xff", ex=100))
    check.assertEqual(client.get("k"), b"\0\r\n\xff")
    check.assertIsNone(client.set("k", "other", nx=True))
    check.assertEqual(client.hset("h", mapping={"a": 1, "b": 2}), 2)
    check.assertEqual(client.hgetall("h"), {b"a": b"1", b"b": b"2"})
    check.assertEqual(client.info()["role"], "master")


def pipelines(client: redis.Redis) -> None:
    check.assertEqual(client.pipeline().incr("alone").execute(), [1])
    # Django's set_many
    batch = client.pipeline().mset({key: key for key in KEYS})
    for key in KEYS:
        batch.expire(key, 100)
    check.assertEqual(batch.execute(), [True] * (1 + len(KEYS)))
    check.assertEqual(client.mget(KEYS + [b"none"]), KEYS + [None])
    check.assertEqual(client.pipeline(transaction=False).get("none").incr("alone").execute(), [None, 2])
    check.assertCountEqual(client.scan_iter("key:*"), KEYS)


def watch(client: redis.Redis) -> None:
    seen = []

    def double(pipe: redis.client.Pipeline) -> None:
        seen.append(int(pipe.get("n")))
        if len(seen) == 1:
            client.incr("n")
        pipe.multi()
        pipe.set("n", 2 * seen[-1])

    client.set("n", 1)
    client.transaction(double, "n")
    check.assertEqual((seen, client.get("n")), ([1, 2], b"4"))


def lock(client: redis.Redis) -> None:
    held = client.lock("lock", timeout=100)
    check.assertTrue(held.acquire())
    check.assertFalse(client.lock("lock").acquire(blocking=False))
    if RUNS_SCRIPTS:
        client.script_flush()
        check.assertTrue(held.extend(10))
        held.release()
        check.assertFalse(held.locked())
    else:
        check.assertRaisesRegex(redis.ResponseError, "Redis or Valkey", held.release)


# RESP3 is the default from version 8 on.
for options in ({}, {"protocol": 3}, {"protocol": 3, "db": 1}):
    with redis.Redis("127.0.0.1", PORT, **options) as connected:
        for use in (values, pipelines, watch, lock):
            use(connected)
        connected.flushdb()
        check.assertEqual(connected.dbsize(), 0)
print("passed")
