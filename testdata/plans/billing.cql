-- A union of unequal lengths, a filter, a map, a window, and HAVING on what the output lacks.
CREATE STREAMSCHEMA north WITH caller VARCHAR (12) NOT NULL, seconds INTEGER, note VARCHAR, ts BIGINT
CREATE STREAMSCHEMA south WITH caller VARCHAR (20) NOT NULL, seconds INTEGER, note VARCHAR, ts BIGINT

INSERT INTO priced
SELECT caller, {seconds * 3 + 15} AS cents FROM north, south WHERE seconds > 0

INSERT INTO bills
SELECT caller, sum(cents) / 100.0 AS euros, window_end() AS until
FROM priced
USING TIMEWINDOW WITH (1 DAY, 12 HOURS) GROUP BY caller
HAVING count(*) > 2 AND euros > 1
PARALLEL 4
