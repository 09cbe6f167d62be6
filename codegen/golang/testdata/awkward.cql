-- Names that Go, or the generated code, would mistake for something else.
CREATE STREAMSCHEMA `func` WITH `type` INTEGER, `a b` VARCHAR, a_b BOOLEAN, `1` REAL, `名前` VARCHAR NOT NULL, `*/"\` BYTE, `_` BOOLEAN NOT NULL, ts INTEGER NOT NULL
CREATE STREAMSCHEMA `Query` WITH x INTEGER
DECLARE TABLESCHEMA t WITH n BIGINT
SQL_query wipe = "DELETE FROM t"

INSERT INTO program SELECT * FROM `func` WHERE a_b OR a_b OR `_` OR NOT NOT `_` OR `type` <> 1 OR `type` <> 2 OR NULL
INSERT INTO main SELECT 'line
break */ // \' ``' || `a b` AS `range`, NULL IS NULL AS `nil`, least(a_b, `_`) AS `true`, a_b < `_` AS `bool` FROM `func`
INSERT INTO engine SELECT count(*) AS `merge`, min(`a b`) AS `Merge 2`, lastval(a_b) AS s, stddev(`1`) AS w FROM `func` USING TUPLEWINDOW WITH (2, 1) GROUP BY `1`, a_b
INSERT INTO keys SELECT countdistinct(w) AS o FROM engine USING TIMEWINDOW WITH (2, 1)
INSERT INTO `new` SELECT coalesce(x, 1 / x, NULL, x * x) AS e, x > 1 AND x + 1 > 2 AND NULL AS late,
  CASE x WHEN 1 THEN CASE WHEN NULL THEN 1 ELSE x + 1 END WHEN 1 THEN 2 END AS p, CAST(CAST(x AS VARCHAR(2)) AS SMALLINT) AS `row` FROM `Query`
INSERT INTO reject SELECT l.x FROM `Query` [ROWS 2 SLIDE 1] AS l, `Query` [ROWS 2 SLIDE 1] AS r
INSERT INTO `../handlers` SELECT x, n FROM `Query`, t ON SQL wipe, t, [], [n]
