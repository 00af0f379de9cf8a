CREATE TABLE IF NOT EXISTS accounts (
  name VARCHAR(20) PRIMARY KEY,
  password_hash VARCHAR(200) NOT NULL
);

CREATE TABLE IF NOT EXISTS follows (
  follower VARCHAR(20) NOT NULL REFERENCES accounts,
  followed VARCHAR(20) NOT NULL REFERENCES accounts,
  PRIMARY KEY (follower, followed)
);
CREATE INDEX IF NOT EXISTS follows_by_followed ON follows (followed);

CREATE TABLE IF NOT EXISTS posts (
  id UUID PRIMARY KEY,
  author VARCHAR(20) NOT NULL REFERENCES accounts,
  body VARCHAR(280) NOT NULL,
  posted_at TIMESTAMP WITH TIME ZONE NOT NULL
);
CREATE INDEX IF NOT EXISTS posts_by_author ON posts (author, posted_at);

CREATE TABLE IF NOT EXISTS notifications (
  id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  recipient VARCHAR(20) NOT NULL REFERENCES accounts,
  actor VARCHAR(20) NOT NULL REFERENCES accounts,
  action VARCHAR(300) NOT NULL
);
CREATE INDEX IF NOT EXISTS notifications_by_recipient ON notifications (recipient, id);
