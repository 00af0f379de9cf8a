/** What the console reads of the admin API's answers. Browsers never load this file. */

/**
 * The answer to a GET, by its path.
 *
 * @typedef {{
 *   process: Process,
 *   ring: Ring,
 *   servers: {servers: ServerReading[]},
 *   nodes: {nodes: ServerReading[]},
 *   traffic: Traffic,
 *   keys: Keys,
 *   curve: Curve,
 *   locate: KeyLocation,
 *   edge: Balancer,
 *   dns: Balancer,
 *   l4: Balancer,
 *   queues: {queues: Queue[]},
 *   "queues/dead": {letters: Letter[]},
 * }} Answers
 */

/**
 * The answer to a POST, by its path.
 *
 * @typedef {Record<`ring/${Change | "abort" | "rate" | "accept" | "wipe"}`, Outcome>
 *   & Record<`${BalancerName}/${"drain" | "undrain" | "reload"}`, unknown>
 *   & Record<"edge/purge", {problems: string[]}>
 *   & Record<`queues/${"replay" | "discard"}`, {count: number, missing: string[]}>} Results
 */

/** @typedef {"add" | "remove" | "weight"} Change */
/** @typedef {"edge" | "dns" | "l4"} BalancerName */

/**
 * @typedef {object} Process
 * @property {string} version
 * @property {number} uptimeSeconds
 * @property {boolean} tokenNeeded
 * @property {string[]} notReady
 * @property {string[]} pools
 * @property {string[]} nodes
 * @property {BalancerName[]} balancers
 * @property {boolean} queues
 */

/**
 * @typedef {object} Ring
 * @property {"cache" | "store"} data
 * @property {number} epoch
 * @property {string | null} leader
 * @property {boolean} leadsHere
 * @property {boolean} coordinated
 * @property {boolean} coordinatorAnswers
 * @property {number} parties
 * @property {string} ring a digest of the servers, as they are until a change has ended
 * @property {string} goal that digest afterwards
 * @property {{distribution: string, hash: string, hashTag: string | null}} placement
 * @property {string | null} step
 * @property {boolean} aborted
 * @property {number} keysMoved
 * @property {number} keysExpected
 * @property {number} keysPerSecond
 * @property {number} rate 0 for no limit
 * @property {string} obstacle
 * @property {Member[]} servers
 */

/** @typedef {{address: string, name: string | null}} Server */

/**
 * @typedef {Server & {
 *   weight: number,
 *   weightAfter: number,
 *   share: number,
 *   shareAfter: number,
 *   health: "answering" | "silent" | "old_data",
 *   role: "in" | "joining" | "leaving" | "restarting" | "fenced" | "out",
 * }} Member
 */

/** @typedef {{epoch: number, goal: string, plan: Plan | null, servers: Member[] | null}} Outcome */
/** @typedef {{totalKeys: number, transfers: Transfer[], warnings: string[]}} Plan */
/** @typedef {{from: string, to: string, keys: number, bytes: number}} Transfer */

/** @typedef {Server & {problem: string | null, figures: ServerFigures | null}} ServerReading */

/**
 * @typedef {object} ServerFigures
 * @property {string} software
 * @property {number} ageMillis
 * @property {number} usedBytes
 * @property {number | null} limitBytes
 * @property {number} items
 * @property {number} evictions
 * @property {number} hits
 * @property {number} misses
 * @property {number} connections
 */

/**
 * @typedef {object} Traffic
 * @property {number} requests
 * @property {number} hits
 * @property {number} misses
 * @property {number} errors
 * @property {number} timeouts
 * @property {number} clientConnections
 * @property {Latency} latency
 * @property {{address: string, requests: number}[]} servers
 */

/** @typedef {{count: number, buckets: {upToSeconds: number, count: number}[]}} Latency */

/**
 * @typedef {object} Keys
 * @property {number} windowSeconds
 * @property {{key: string, perSecond: number, share: number, server: string}[]} hot
 * @property {{key: string, bytes: number, server: string}[]} large
 */

/**
 * @typedef {object} Curve
 * @property {"ready" | "learning"} state
 * @property {number | null} hitRate
 * @property {number | null} memoryBytes
 * @property {{memoryBytes: number, hitRate: number}[]} curve
 * @property {number | null} bestHitRate
 * @property {number | null} memoryFor99Bytes
 * @property {number} sampledReads
 * @property {number} windowSeconds
 * @property {string[]} notes
 */

/**
 * @typedef {object} KeyLocation
 * @property {Server | null} owner
 * @property {Server} before
 * @property {Server} after
 * @property {boolean} moves
 */

/**
 * @typedef {object} Balancer
 * @property {string[]} listeners
 * @property {Record<string, number>} figures
 * @property {Record<string, number>} cache
 * @property {Backend[]} backends
 */

/**
 * @typedef {object} Backend
 * @property {string} group
 * @property {string} name
 * @property {string} url
 * @property {number} weight
 * @property {"up" | "draining" | "down"} state
 * @property {number | null} inFlight
 * @property {number | null} requests
 * @property {number | null} failures
 * @property {string | null} lastFailure
 */

/** @typedef {{name: string, depth: number, oldestAgeSeconds: number, deadLetters: number}} Queue */

/**
 * @typedef {object} Letter
 * @property {string} id
 * @property {string | null} key
 * @property {string} failedAt
 * @property {number} attempts
 * @property {string} cause
 * @property {string} stackTrace
 * @property {string | null} body
 * @property {string} bodyBase64
 */

export {};
