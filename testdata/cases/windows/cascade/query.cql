-- A timer's row has the last millisecond of its window, so it falls in the enclosing one.
CREATE STREAMSCHEMA hits WITH page VARCHAR, ts BIGINT

INSERT INTO tens
SELECT page, count(*) AS n FROM hits [RANGE 10 SECONDS SLIDE 10 SECONDS] GROUP BY page

INSERT INTO twenties
SELECT window_start() AS since, max(n) AS peak, countdistinct(page) AS pages
FROM tens [RANGE 20 SECONDS SLIDE 20 SECONDS]
