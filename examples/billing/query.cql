-- A daily bill for each caller. Calls of up to five seconds are free.
CREATE STREAMSCHEMA calls WITH
  caller VARCHAR NOT NULL, callee VARCHAR NOT NULL, seconds INTEGER NOT NULL, started TIMESTAMP
  TIMESTAMP BY started LATENESS 10 MINUTES

-- Each minute begun costs 4 cents at home, and 25 abroad.
INSERT INTO priced
SELECT caller, seconds,
       (seconds + 59) / 60 * CASE WHEN callee LIKE '+1%' THEN 4 ELSE 25 END AS cents
FROM calls
WHERE seconds > 5

INSERT INTO bills
SELECT window_start() AS day, caller, count(*) AS calls, sum(seconds) AS seconds,
       sum(cents) / 100.0 AS dollars
FROM priced [RANGE 1 DAY SLIDE 1 DAY]
GROUP BY caller
