CREATE TABLE IF NOT EXISTS ringway_outbox (
  position BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  shard SMALLINT NOT NULL,
  kind VARCHAR(5) NOT NULL,
  destination VARCHAR(100) NOT NULL,
  message_key VARCHAR(1024),
  message_id VARCHAR(36) NOT NULL,
  body BYTEA NOT NULL,
  recorded_at TIMESTAMP WITH TIME ZONE DEFAULT CURRENT_TIMESTAMP NOT NULL,
  failures INTEGER DEFAULT 0 NOT NULL,
  retry_at TIMESTAMP WITH TIME ZONE,
  destination_retry_at TIMESTAMP WITH TIME ZONE
);
CREATE INDEX IF NOT EXISTS ringway_outbox_order ON ringway_outbox (shard, position);
CREATE INDEX IF NOT EXISTS ringway_outbox_retries ON ringway_outbox (retry_at);
CREATE INDEX IF NOT EXISTS ringway_outbox_pauses ON ringway_outbox (destination_retry_at);
CREATE TABLE IF NOT EXISTS ringway_outbox_claims (
  shard SMALLINT PRIMARY KEY,
  holder VARCHAR(36),
  expires_at TIMESTAMP WITH TIME ZONE DEFAULT CURRENT_TIMESTAMP NOT NULL
);
INSERT INTO ringway_outbox_claims (shard)
  SELECT n FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7)) AS shards (n)
  WHERE n NOT IN (SELECT shard FROM ringway_outbox_claims);
