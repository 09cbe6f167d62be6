CREATE STREAMSCHEMA s WITH ts TIMESTAMP
CREATE STREAMSCHEMA samoa WITH ts TIMESTAMP

-- 8 March has 23 hours, and 1 November 25.
INSERT INTO days SELECT ts AS since, window_end() AS until, count(*) AS n
FROM s [RANGE 1 DAY SLIDE 1 DAY ZONE 'America/New_York']

-- Havana skips midnight on the first of those days, and has it twice on the other.
INSERT INTO cuban_days SELECT ts AS since, window_end() AS until, count(*) AS n
FROM s [RANGE 1 DAY SLIDE 1 DAY ZONE 'America/Havana']

INSERT INTO weeks SELECT ts AS since, window_end() AS until, count(*) AS n
FROM s [RANGE 1 WEEK SLIDE 1 WEEK ZONE 'America/New_York']

INSERT INTO months SELECT ts AS since, window_end() AS until, count(*) AS n
FROM s [RANGE 1 MONTH SLIDE 1 MONTH ZONE '-05:00']

INSERT INTO quarters SELECT ts AS since, window_end() AS until, count(*) AS n
FROM s [RANGE 3 MONTHS SLIDE 3 MONTHS]

-- Samoa had no 30 December 2011.
INSERT INTO two_days SELECT ts AS since, window_end() AS until, count(*) AS n
FROM samoa [RANGE 2 DAYS SLIDE 1 DAY ZONE 'Pacific/Apia']
