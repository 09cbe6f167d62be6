CREATE STREAMSCHEMA s WITH at TIMESTAMP, d DATE, t TIME, n BIGINT, z VARCHAR, x DECIMAL
SELECT hour(at, 'Europe/Madird'), hour(at, 'Local'), hour(at, '+19:00') FROM s
SELECT hour(at, z), day(d, 'UTC') FROM s
SELECT year(n), year(t) FROM s
SELECT todate(z, 'yyyy-QQ'), todate(z, "yyyy 'at"), from_unixtime(n, z) FROM s
SELECT d = at, d < '2026-02-30', t > 'noon' FROM s
SELECT d + 1, todate(t), CAST(x AS DATE) FROM s
SELECT 1.5L, 1e39F, 1e200BD, currenttimemillis(1) FROM s
