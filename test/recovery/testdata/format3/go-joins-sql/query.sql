-- Flink SQL's joins, and the rows that wait for their time. Format 1 has none of them.
CREATE TABLE places (ts BIGINT, caller STRING, cell INT, seen AS TO_TIMESTAMP_LTZ(ts, 3), WATERMARK FOR seen AS seen - INTERVAL '5' SECOND,
  PRIMARY KEY (caller) NOT ENFORCED);
CREATE TABLE calls (ts BIGINT, caller STRING, callee STRING, seconds INT, rate DOUBLE, made AS TO_TIMESTAMP_LTZ(ts, 3),
  WATERMARK FOR made AS made - INTERVAL '5' SECOND);
CREATE TABLE priced (ts BIGINT, caller STRING, callee STRING, cents INT);
CREATE TABLE results (query STRING, caller STRING, a STRING, b STRING);

INSERT INTO priced SELECT ts, caller, callee, seconds * 3 FROM calls;

CREATE VIEW located AS SELECT c.caller, c.callee, c.made, p.cell FROM calls c LEFT JOIN places p
  ON c.caller = p.caller AND p.seen BETWEEN c.made - INTERVAL '20' SECOND AND c.made + INTERVAL '30' SECOND;

INSERT INTO results SELECT 'as of', l.caller, CAST(l.cell AS STRING), CAST(p.cell AS STRING)
FROM located l LEFT JOIN places FOR SYSTEM_TIME AS OF l.made AS p ON l.callee = p.caller;

INSERT INTO results SELECT 'unanswered', caller, callee, CAST(ts AS STRING) FROM calls c WHERE NOT EXISTS (
  SELECT * FROM calls back WHERE back.caller = c.callee AND back.made BETWEEN c.made AND c.made + INTERVAL '25' SECOND);

INSERT INTO results SELECT 'tariff', caller, t.name, NULL FROM calls JOIN (VALUES (0, 'even number'), (1, 'odd number')) AS t (rest, name) ON MOD(seconds, 2) = t.rest;
