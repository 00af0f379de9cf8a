# yaml-language-server: $schema=ringway.schema.json
#
# Three cache nodes and a router, on loopback. docs/configuration.md has every key, and
# docs/access.md the passwords and TLS that listening on other addresses needs.
# Check a change with: ringway check FILE

nodes:
  node-1: {listen: 7101, memory: 256m}
  node-2: {listen: 7102, memory: 256m}
  node-3: {listen: 7103, memory: 256m}

pools:
  main:
    memcache_listen: 11211
    resp_listen: 6379
    hash_tag: "{}"
    preconnect: true
    # The ring starts with these. Later, 'ringway ring add', 'remove' and 'apply' change it.
    servers: [node-1, node-2, node-3]
