-- Every kind of state that CQL has.
CREATE STREAMSCHEMA calls WITH ts BIGINT, caller VARCHAR, callee VARCHAR, seconds INTEGER, rate DOUBLE
  TIMESTAMP BY ts IN MILLISECONDS
CREATE STREAMSCHEMA places WITH ts BIGINT, caller VARCHAR, cell INTEGER
  TIMESTAMP BY ts IN MILLISECONDS
CREATE STREAMSCHEMA results WITH query VARCHAR, caller VARCHAR, a VARCHAR, b VARCHAR

INSERT INTO priced SELECT ts, caller, callee, seconds * 3 AS cents FROM calls

INSERT INTO long_calls
SELECT ts, caller, callee, seconds, rate, todecimal(rate) AS exact, CAST(ts AS TIMESTAMP) AS at, rate > 5 AS dear, tofloat(rate) AS rough
FROM calls WHERE seconds BETWEEN 400 AND 600

INSERT INTO results
SELECT 'tuples', caller, concat(sum(seconds), ' ', avg(rate), ' ', stddev(rate)), concat(min(callee), firstval(dear), lastval(rough), max(at))
FROM long_calls USING TUPLEWINDOW WITH (4, 2) GROUP BY caller

INSERT INTO results
SELECT 'time', caller, concat(sum(exact), ' ', min(exact)), count(DISTINCT callee)
FROM long_calls USING TIMEWINDOW WITH (15 SECONDS, 5 SECONDS) GROUP BY caller

INSERT INTO results
SELECT 'top', caller, sum(rate), count(callee) FROM calls [RANGE 12 SECONDS SLIDE 4 SECONDS]
GROUP BY caller ORDER BY sum(rate) DESC LIMIT 2

INSERT INTO results
SELECT 'day', caller, count(*), window_end() FROM calls [RANGE 1 DAY SLIDE 1 DAY ZONE '+08:00'] GROUP BY caller

INSERT INTO results
SELECT 'session', caller, count(*), window_start() FROM calls USING SESSIONWINDOW WITH (2 SECONDS) GROUP BY caller

INSERT INTO results
SELECT 'batch', caller, count(*), max(rate) FROM calls USING BATCHWINDOW WITH (seconds < 200, seconds > 520) GROUP BY caller

INSERT INTO results
SELECT DISTINCT ON (caller) WITHIN 9 SECONDS 'distinct', caller, ts, cell FROM places

INSERT INTO results
SELECT 'without', c.caller, c.ts, c.exact FROM long_calls AS c WITHOUT places AS p ON p.caller = c.caller WITHIN 4 SECONDS

INSERT INTO results
SELECT 'join', c.caller, c.callee, p.cell
FROM long_calls [RANGE 3 SECONDS SLIDE 3 SECONDS] AS c JOIN places [ROWS 8 SLIDE 8] AS p ON c.caller = p.caller

INSERT INTO results
SELECT 'outer join', c.caller, c.at, p.cell
FROM long_calls [RANGE 2 SECONDS SLIDE] c LEFT JOIN places [ROWS 1 SLIDE PARTITION BY caller] p ON c.caller = p.caller

INSERT INTO results
SELECT 'combine', c.caller, c.rough, p.cell FROM long_calls c, places p COMBINE (c.caller, p.caller)

INSERT INTO results
SELECT 'running', caller, concat(sum(exact), ' ', stddev(seconds)), count(DISTINCT callee) FROM long_calls GROUP BY caller

INSERT INTO results
SELECT 'rows', caller, PREVIOUS(2, cell), concat(max(cell), ' ', sum(DISTINCT cell)) FROM places [ROWS 6 SLIDE]

INSERT INTO results
SELECT 'range', caller, min(callee), avg(rate) FROM long_calls [RANGE 6 SECONDS SLIDE] GROUP BY caller

INSERT INTO results SELECT 'rows batch', 'all', sum(cell), count(*) FROM places [ROWS 7 BATCH]
INSERT INTO results SELECT 'time batch', 'all', sum(cell), count(*) FROM places [RANGE 7 SECONDS BATCH]
INSERT INTO results SELECT 'trigger', 'all', sum(cell), count(*) FROM places [RANGE 5 SECONDS SLIDE TRIGGER BY ts]
INSERT INTO results SELECT 'trigger batch', 'all', sum(cell), count(*) FROM places [RANGE 6 SECONDS BATCH TRIGGER BY ts]
INSERT INTO results SELECT 'today', 'all', sum(seconds), count(*) FROM long_calls (seconds > 585) [RANGE TODAY ts]
INSERT INTO results SELECT 'sorted rows', caller, ts, cell FROM places [ROWS 5 SLIDE SORT BY cell]
INSERT INTO results SELECT 'sorted time', caller, ts, cell FROM places [RANGE 4 SECONDS SORT BY ts]
