CREATE STREAMSCHEMA calls WITH ts BIGINT, caller VARCHAR, secs INTEGER
CREATE STREAMSCHEMA answers WITH ts BIGINT, callee VARCHAR
CREATE SESSIONWINDOW never WITH (0 MINUTES)
SELECT count(*) FROM calls USING SESSIONWINDOW WITH (1 MONTH)
SELECT caller FROM calls USING SESSIONWINDOW WITH (60)
SELECT caller FROM calls JOIN answers ON caller = callee USING SESSIONWINDOW WITH (60)
SELECT count(*) FROM calls [RANGE 1 DAY SLIDE 1 DAY ZONE 'Europe/Atlantis']
SELECT count(*) FROM calls [RANGE 1 HOUR SLIDE 1 HOUR ZONE 'Asia/Tokyo']
SELECT count(*) FROM calls [RANGE 1 MONTH SLIDE 1 DAY]
SELECT count(*) FROM calls [RANGE 1.5 WEEKS SLIDE 1.5 WEEKS]
SELECT count(*) FROM calls [RANGE 1 DAY SLIDE 2 DAYS ZONE 'UTC']
SELECT count(*) FROM calls [ROWS 2 SLIDE 2 ZONE 'UTC']
SELECT caller FROM calls [RANGE 1 WEEK SLIDE 1 WEEK] JOIN answers [5] ON caller = callee
SELECT caller, count(*) FROM calls [RANGE 1 DAY SLIDE 1 DAY] GROUP BY caller ORDER BY secs, cuont, 2 LIMIT 0
SELECT caller FROM calls JOIN answers ON caller = callee USING TIMEWINDOW WITH (5, 5) ORDER BY count(*)
SELECT callee FROM calls WITHOUT answers ON caller = callee WITHIN 1 MINUTE WHERE answers.ts > 0
SELECT caller FROM calls WITHOUT calls ON secs > 0 WITHIN 1 MINUTE
SELECT caller FROM calls WITHOUT answers [5] ON secs WITHIN 10
SELECT caller FROM calls, calls AS c WITHOUT answers ON true WITHIN 1 MINUTE
SELECT caller FROM calls WITHOUT answers ON caller = callee
SELECT DISTINCT ON (caller) caller FROM calls
SELECT DISTINCT ON (1, calr, max(secs)) WITHIN 0 SECONDS caller FROM calls
SELECT DISTINCT ON (caller) WITHIN 1 MINUTE count(*) FROM calls [RANGE 1 HOUR]
SELECT count(*) FROM calls [RANGE 1 DAY SLIDE 1 DAY] LIMIT 5
