-- RANGE windows lie on a fixed grid, before 1970 too. The size is not a multiple of the step.
CREATE STREAMSCHEMA drops WITH ml INTEGER, ts BIGINT

INSERT INTO rain
SELECT ts, sum(ml) AS ml FROM drops [RANGE 5 SECONDS SLIDE 2 SECONDS]
