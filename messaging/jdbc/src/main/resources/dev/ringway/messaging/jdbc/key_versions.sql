CREATE TABLE IF NOT EXISTS ringway_key_versions (
  scope VARCHAR(255) NOT NULL,
  item VARCHAR(255) NOT NULL,
  version BIGINT DEFAULT 0 NOT NULL,
  recorded_at TIMESTAMP WITH TIME ZONE DEFAULT CURRENT_TIMESTAMP NOT NULL,
  PRIMARY KEY (scope, item)
);
CREATE INDEX IF NOT EXISTS ringway_key_versions_age ON ringway_key_versions (recorded_at);
