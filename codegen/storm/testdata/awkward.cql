CREATE STREAMSCHEMA run WITH class VARCHAR, toString INTEGER, `größe` DOUBLE, `2 b` BYTE

INSERT INTO Sql
SELECT class || '\\u000a */ "né"' AS label, `größe`, `2 b`,
       CASE toString * 2 WHEN 2 THEN 1 WHEN 4 THEN NULL END AS `new`,
       coalesce(toString, toString + 1) > 0 OR toString - 1 > 0 AS total
FROM run

INSERT INTO List
SELECT label, `größe`, countdistinct(`2 b`) AS kinds, stddev(`new`) AS spread, count(*) AS e
FROM Sql USING BATCHWINDOW WITH (total, NOT total) GROUP BY label, `größe`
