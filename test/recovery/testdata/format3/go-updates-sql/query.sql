-- Results that update, and their final table. Format 1 has none of them.
CREATE TABLE places (ts BIGINT, caller STRING, cell INT, seen AS TO_TIMESTAMP_LTZ(ts, 3), WATERMARK FOR seen AS seen - INTERVAL '5' SECOND);
CREATE TABLE calls (ts BIGINT, caller STRING, callee STRING, seconds INT, rate DOUBLE, made AS TO_TIMESTAMP_LTZ(ts, 3),
  WATERMARK FOR made AS made - INTERVAL '5' SECOND);
CREATE TABLE priced (ts BIGINT, caller STRING, callee STRING, cents INT);
CREATE TABLE results (query STRING, caller STRING, a STRING, b STRING);

INSERT INTO priced SELECT ts, caller, callee, seconds * 3 FROM calls;

CREATE VIEW spent AS SELECT caller, callee, SUM(seconds) AS total, COUNT(*) AS n FROM calls GROUP BY caller, callee;
CREATE VIEW located AS SELECT caller, cell FROM places QUALIFY ROW_NUMBER() OVER (PARTITION BY caller ORDER BY seen DESC) = 1;

INSERT INTO results SELECT 'of totals', caller, CAST(MAX(total) + COUNT(DISTINCT n) AS STRING), FIRST_VALUE(callee) FROM spent GROUP BY caller;

INSERT INTO results SELECT 'of places', caller, LISTAGG(CAST(cell AS STRING), ' '), CAST(COUNT(DISTINCT cell) AS STRING) FROM places GROUP BY caller;

INSERT INTO results SELECT 'top', caller, callee, CAST(ROW_NUMBER() OVER (PARTITION BY caller ORDER BY total DESC) AS STRING) FROM spent
QUALIFY ROW_NUMBER() OVER (PARTITION BY caller ORDER BY total DESC) <= 2;

INSERT INTO results SELECT 'outer', s.caller, s.callee, CAST(l.cell AS STRING) FROM spent s FULL JOIN located l ON s.callee = l.caller AND s.n > 1;

INSERT INTO results SELECT 'volatile', caller, CAST(cell AS STRING), CAST(RAND() < 2 AS STRING) FROM located;

SET 'table.exec.state.ttl' = '30 s';
INSERT INTO results SELECT 'recent', c.caller, CAST(COUNT(*) AS STRING), CAST(MIN(p.cell) AS STRING)
FROM calls c LEFT JOIN places p ON c.caller = p.caller GROUP BY c.caller;
