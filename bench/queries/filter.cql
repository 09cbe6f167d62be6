-- The cost of each call of nine minutes or more.
CREATE STREAMSCHEMA calls WITH idcaller VARCHAR, idreceiver VARCHAR, duration INTEGER, timestamp BIGINT
  TIMESTAMP BY timestamp IN MILLISECONDS

INSERT INTO out
SELECT idcaller, duration * 10 + 10 AS cost, timestamp
FROM calls
WHERE duration >= 540
