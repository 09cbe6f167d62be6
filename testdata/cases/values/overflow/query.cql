-- An overflow drops one row of one query. A sum may leave its range and come back.
CREATE STREAMSCHEMA ledger WITH a INTEGER, b INTEGER, big BIGINT, ts BIGINT

INSERT INTO quotients SELECT a / b AS q, a % b AS r FROM ledger
INSERT INTO balances SELECT sum(big) AS total FROM ledger [RANGE 10 SECONDS SLIDE 10 SECONDS]
