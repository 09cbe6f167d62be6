CREATE STREAMSCHEMA orders WITH id BIGINT, item INTEGER, amount INTEGER, ts BIGINT
CREATE STREAMSCHEMA payments WITH id INTEGER, item INTEGER, amount REAL, ts BIGINT
CREATE TIMEWINDOW hour WITH (3600, 3600)

-- Each disjunct is a join. The filter that they all have is shared.
INSERT INTO matched SELECT o.id, p.amount FROM orders o, payments p
WHERE o.amount > 0 AND (o.id = p.id AND p.amount > 5 OR o.item = p.item) USING WINDOW hour

-- NOT moves inward first, and a self-join shares no filter.
INSERT INTO repeats SELECT a.id, b.id AS again FROM orders AS a JOIN orders AS b
ON a.amount > 0 AND NOT (a.id >= b.id AND a.item IS NULL) USING WINDOW hour

-- A side kept by count has one join, and an equality that can overflow is no key.
INSERT INTO near SELECT o.id FROM orders [5] o JOIN payments [RANGE 1 MINUTE SLIDE 1 SECOND] p
ON o.item + 1 = p.item AND o.amount = p.amount AND (o.id = 1 OR p.id = 2)

-- Past 16 disjuncts there is one join too.
INSERT INTO many SELECT o.id FROM orders o, payments p
WHERE o.id = p.id AND (o.item = 1 OR o.item = 2 OR o.item = 3 OR o.item = 4 OR o.item = 5)
  AND (p.item = 1 OR p.item = 2 OR p.item = 3 OR o.amount = 4) USING WINDOW hour

-- The pairs are aggregated over the left side's window.
SELECT o.ts, count(*), max(p.amount) FROM orders [RANGE 1 HOUR SLIDE 1 HOUR] o JOIN payments [3] p ON o.id = p.id
