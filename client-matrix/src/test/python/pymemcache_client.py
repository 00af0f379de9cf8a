"""What applications do with pymemcache, whose writes ask for no reply. Argument: the port."""

import sys
from unittest import TestCase

from pymemcache.client.base import Client

ITEMS = {f"key:{i}": b"%d\r\nEND" % i for i in range(30)}
check = TestCase()
client = Client(("127.0.0.1", int(sys.argv[1])))

client.set_many(ITEMS, expire=100)
check.assertEqual(client.get_many([*ITEMS, "none"]), ITEMS)

# None of these is stored, and none may leave a reply behind.
client.add("key:0", b"other")
client.replace("none", b"other")
client.set("large", b"v" * 2_000_000)
client.delete("none")
check.assertEqual(client.get_many(["key:0", "none", "large"]), {"key:0": ITEMS["key:0"]})

_, token = client.gets("key:1")
check.assertTrue(client.cas("key:1", b"40", token))
check.assertFalse(client.cas("key:1", b"0", token))
check.assertEqual(client.incr("key:1", 2), 42)
check.assertTrue(client.touch("key:1", 200, noreply=False))
check.assertEqual(client.stats()[b"threads"], 2)

client.delete_many(list(ITEMS)[1:])
check.assertEqual(list(client.get_many(ITEMS)), ["key:0"])
client.flush_all()
check.assertIsNone(client.get("key:0"))
print("passed")
