-- Rows that the next operator counts or replaces without reading them.
CREATE STREAMSCHEMA orders WITH item VARCHAR, amount INTEGER, ts BIGINT

INSERT INTO pairs SELECT count(*) AS n
FROM orders [RANGE 10 SECONDS SLIDE 10 SECONDS] AS l JOIN orders [RANGE 10 SECONDS SLIDE 10 SECONDS] AS r ON l.item = r.item

-- The order of 2,000,000,000 overflows, although nothing reads its double.
INSERT INTO counted SELECT count(*) AS n FROM (SELECT amount * 2 AS doubled FROM orders) AS d USING TUPLEWINDOW WITH (2, 2)

INSERT INTO marks SELECT 'seen' AS mark FROM (SELECT DISTINCT ON (length(item)) WITHIN 1 MINUTE item FROM orders) AS firsts
