CREATE TABLE IF NOT EXISTS ringway_inbox (
  source VARCHAR(255) NOT NULL,
  message_id VARCHAR(255) NOT NULL,
  result BYTEA,
  recorded_at TIMESTAMP WITH TIME ZONE DEFAULT CURRENT_TIMESTAMP NOT NULL,
  PRIMARY KEY (source, message_id)
);
CREATE INDEX IF NOT EXISTS ringway_inbox_age ON ringway_inbox (recorded_at);
