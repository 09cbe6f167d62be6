CREATE STREAMSCHEMA calls WITH ts BIGINT, caller VARCHAR, callee VARCHAR, secs INTEGER, note VARCHAR

INSERT INTO unreturned SELECT DISTINCT ON (caller) WITHIN 1 HOUR ts, caller
FROM calls AS m WITHOUT calls AS c ON c.caller = m.callee AND c.secs > 0 AND c.ts > m.ts WITHIN 10 MINUTES
WHERE secs = 0

INSERT INTO bursts SELECT caller, count(*) AS n FROM calls USING SESSIONWINDOW WITH (300) GROUP BY caller

INSERT INTO busiest SELECT caller FROM calls [RANGE 7 DAYS SLIDE 1 DAY ZONE 'Asia/Tokyo']
GROUP BY caller HAVING count(*) > 1 ORDER BY sum(secs) DESC LIMIT 5
