# All that the social feed needs around it. docs/demo.md has the commands.
nodes:
  node-1: {listen: 7101, memory: 64m}
  node-2: {listen: 7102, memory: 64m}
  node-3: {listen: 7103, memory: 64m}

pools:
  main:
    memcache_listen: 11211
    servers: [node-1, node-2, node-3]

broker: {listen: 61616}

backends:
  feed:
    servers: ["http://127.0.0.1:9001", "http://127.0.0.1:9002"]

edge:
  listen: 8080
