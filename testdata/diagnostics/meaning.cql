CREATE STREAMSCHEMA s WITH id INTEGER, name VARCHAR, price DOUBLE, paid BOOLEAN, at TIMESTAMP, ts BIGINT
CREATE STREAMSCHEMA t WITH id INTEGER, zone VARCHAR, ts BIGINT
CREATE STREAMSCHEMA twin WITH id INTEGER, zone VARCHAR (5), ts BIGINT
CREATE STREAMSCHEMA odd WITH a INTERGER, b DECIMAL(10, 2), c INT(4), d CHAR(0), A BIGINT TIMESTAMP BY when_
CREATE STREAMSCHEMA T WITH other INTEGER
CREATE STREAMSCHEMA timed WITH day VARCHAR, n BIGINT TIMESTAMP BY day LATENESS 5
DECLARE TABLESCHEMA tariff WITH zone VARCHAR, rate DOUBLE, since BIGINT
SQL_query rates = "SELECT rate FROM tariff WHERE zone = ? AND note <> '?'"
SQL_query touch = "UPDATE tariff SET since = ?"
SQL_query wipe = "DROP TABLE tariff"
CREATE TUPLEWINDOW ten WITH (10 SECONDS, 2.5)
CREATE TIMEWINDOW minute WITH (1 MINUTE, 2 MINUTES)
CREATE TIMEWINDOW minute WITH (-1, 0.0001)

SELECT prize, nothing_like_it, q.id, s.zone FROM s
SELECT name + 1, at - 5, id || 'x', -paid, NOT id FROM s
SELECT id FROM s WHERE name = 5 OR id = '5' OR 1 < id < 9 OR at > 'yesterday' OR price
SELECT average(price), lenght(name), round(price, 1.5), substr(name), upper(id), sum(*) FROM s USING WINDOW minute
SELECT CASE WHEN paid THEN 1 ELSE 'no' END, coalesce(name, 0), CAST(at AS DOUBLE), 99999999999999999999 FROM s
SELECT price * 2 AS twice, twice + 1 FROM s
SELECT id FROM s HAVING price > 1 AND di > 1
SELECT count(*), window_end() FROM s
SELECT count(*) FROM s [RANGE 1]
SELECT count(*) FROM s [RANGE 60 SLIDE 1 MINUTE ON name]
SELECT count(*) FROM s USING WINDOW minuet
SELECT count(*) FROM s USING WINDOW later
SELECT id FROM s WHERE count(*) > 1 USING WINDOW minute
SELECT name, max(sum(price)), min(paid), sum(DISTINCT id) FROM s USING WINDOW minute GROUP BY id
SELECT *, count(*) FROM s USING WINDOW minute
SELECT name, count(*) FROM s USING WINDOW minute GROUP BY 1
SELECT window_start() FROM s [10]
SELECT id FROM s USING WINDOW minute
SELECT id FROM s PARALLEL 0

SELECT * FROM s, t
SELECT t.id FROM t, twin
SELECT s.id FROM s, t WHERE s.id = t.id
SELECT s.id FROM s, t WHERE s.id = tt.id USING WINDOW minute
SELECT s.id FROM s JOIN t ON s.id = t.id USING WINDOW ten
SELECT * FROM s JOIN t ON s.id = t.id USING WINDOW minute
SELECT s.id FROM s JOIN s ON s.id = s.id USING WINDOW minute
SELECT s.id FROM s, t, twin WHERE s.id = t.id AND t.id = twin.id USING WINDOW minute

SELECT rate FROM t, tariff
SELECT rate, since FROM t, tariff ON SQL rates, tariff, [zone, id], [rate]
SELECT id FROM t, tariff ON SQL rates, tariff, [tariff.zone], [rte]
SELECT id FROM t, tariff ON SQL touch, tariff, [ts], [n, m]
SELECT id FROM t, tariff ON SQL rate, tariff, [zone], [rate]
INSERT INTO tariff SELECT zone FROM t

INSERT INTO doubled SELECT price * 2, id, name AS ID FROM s
INSERT INTO twin SELECT id FROM s
INSERT INTO flags SELECT paid FROM s
INSERT INTO flags SELECT price FROM s
INSERT INTO ping SELECT id FROM s
INSERT INTO pong SELECT id FROM ping
INSERT INTO ping SELECT id FROM pong
INSERT INTO totals SELECT ts, count(*) AS n FROM s [RANGE 1 DAY SLIDE 1 DAY]
SELECT max(n) FROM totals [RANGE 7 DAYS SLIDE 1 DAY ON ts]
SELECT * FROM tomorrow
INSERT INTO tomorrow SELECT * FROM doubld
CREATE TIMEWINDOW later WITH (5, 5)
