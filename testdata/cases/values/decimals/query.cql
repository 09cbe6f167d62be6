-- DECIMAL is exact and keeps its scale. Equal numbers are one key, which shows no trailing zeros.
CREATE STREAMSCHEMA lines WITH id INTEGER, rate DECIMAL, amount DECIMAL

INSERT INTO computed
SELECT id, amount + 0.2BD AS more, amount * rate AS taxed, amount / 3 AS third, amount % 2 AS rest, -amount AS owed,
       round(amount, 1) AS rounded, floor(amount) AS whole, amount / rate AS ratio, amount + 0.25 AS mixed
FROM lines

INSERT INTO tested
SELECT id, rate = 1.5BD AS same, amount > 9 AS large, rate IN (1.500BD, 7) AS listed, amount BETWEEN 0 AND 2 AS small,
       CASE rate WHEN 1.5BD THEN 'usual' ELSE 'other' END AS class, nullif(rate, 0) AS nonzero, greatest(rate, 1.5BD) AS atleast,
       todouble(amount) AS near, tostring(rate) AS written, todecimal(tostring(id) || '.10') AS parsed, toboolean(amount) AS some
FROM lines

INSERT INTO narrowed SELECT id, toint(amount) AS units FROM lines

INSERT INTO byrate
SELECT rate, sum(amount) AS total, avg(amount) AS mean, min(amount) AS low, max(rate) AS high, count(DISTINCT rate) AS rates
FROM lines [ROWS 2 SLIDE 2] GROUP BY rate

INSERT INTO pairs
SELECT a.id AS first, b.id AS second, a.rate AS rate
FROM lines [ROWS 3 SLIDE 3] AS a JOIN lines [ROWS 3 SLIDE 3] AS b ON a.rate = b.rate WHERE a.id < b.id

INSERT INTO rolling
SELECT id, sum(amount) AS total, sum(DISTINCT rate) AS rates, min(rate) AS low, max(rate) AS high FROM lines [ROWS 2 SLIDE]
