CREATE STREAMSCHEMA pairs WITH id INTEGER, p BOOLEAN, q BOOLEAN

INSERT INTO logic
SELECT p AND q AS `and`, p OR q AS `or`, NOT p AS `not`, id IN (1, NULL) AS listed FROM pairs

-- A row of one NULL is a blank line.
INSERT INTO lone SELECT q FROM pairs WHERE NOT (p AND q) OR id = 1

INSERT INTO nothing
SELECT count(q) AS n, sum(nullif(id, id)) AS total, lastval(p) AS p FROM pairs [ROWS 4 SLIDE 4]
