CREATE STREAMSCHEMA readings WITH sensor VARCHAR, level SMALLINT NOT NULL, at INTEGER
CREATE STREAMSCHEMA never_read WITH x INTEGER
CREATE STREAMSCHEMA alerts WITH sensor VARCHAR (8) NOT NULL, level BYTE

-- This query ranks after both writers of its source.
INSERT INTO copy SELECT * FROM alerts
INSERT INTO alerts SELECT sensor, level FROM readings HAVING sensor <> 'test' AND level > 9
INSERT INTO alerts SELECT 'all', max(level) FROM readings [ROWS 4 SLIDE 2]

-- A second writer makes a column nullable.
INSERT INTO counts SELECT at, count(*) AS n FROM readings [RANGE 10 SECONDS SLIDE 5 SECONDS ON at]
INSERT INTO counts SELECT at, NULL FROM readings

-- What can overflow is computed ahead of the window.
SELECT level / 10 AS band, sum(level * level), firstval(sensor) FROM readings
USING BATCHWINDOW WITH (level + 1 > 5, level = 0) GROUP BY band
