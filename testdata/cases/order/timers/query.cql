-- Windows that end together close by key: NULL first, then by code point and not by UTF-16 unit.
CREATE STREAMSCHEMA votes WITH mark VARCHAR, ts BIGINT

INSERT INTO tally
SELECT mark, count(*) AS n FROM votes [RANGE 1 MINUTE SLIDE 1 MINUTE] GROUP BY mark
