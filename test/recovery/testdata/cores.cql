-- One part whose operators all have the key k, and one without state.
CREATE STREAMSCHEMA calls WITH k VARCHAR, g INTEGER, n INTEGER, ts BIGINT TIMESTAMP BY ts IN MILLISECONDS LATENESS 50 MILLISECONDS
CREATE STREAMSCHEMA places WITH k VARCHAR, g INTEGER, n INTEGER, ts BIGINT TIMESTAMP BY ts IN MILLISECONDS LATENESS 50 MILLISECONDS
CREATE STREAMSCHEMA notes WITH k VARCHAR, g INTEGER, n INTEGER, ts BIGINT

INSERT INTO ranges SELECT k, sum(n * 2) AS total, CAST(sum(n) AS INTEGER) + 9 AS more FROM calls [RANGE 2 SECONDS SLIDE 1 SECOND] GROUP BY k
INSERT INTO ofranges SELECT k, max(total) AS most FROM ranges [RANGE 3 SECONDS SLIDE 3 SECONDS] GROUP BY k
INSERT INTO tuples SELECT k, min(total) AS least FROM ranges USING TUPLEWINDOW WITH (3, 2) GROUP BY k
INSERT INTO times SELECT g, k, count(*) AS events, count(DISTINCT n) AS kinds FROM calls USING TIMEWINDOW WITH (2, 1) GROUP BY g, k
INSERT INTO rolled SELECT k, sum(n) AS total, ts FROM calls [RANGE 1 SECOND] GROUP BY k
INSERT INTO pairs SELECT calls.k, calls.n, places.ts FROM calls, places
  WHERE calls.g == places.g AND calls.k == places.k USING TIMEWINDOW WITH (1, 1)
INSERT INTO firsts SELECT DISTINCT k, g FROM places

INSERT INTO doubled SELECT k, n * 2 AS twice FROM notes WHERE g > 0
INSERT INTO others SELECT k FROM notes WHERE g = 0
