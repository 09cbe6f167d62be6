CREATE STREAMSCHEMA trades WITH symbol VARCHAR, size INTEGER, at BIGINT, ts BIGINT
CREATE STREAMSCHEMA quotes WITH symbol VARCHAR, price DOUBLE, ts BIGINT

INSERT INTO busiest SELECT symbol, count(DISTINCT size) AS sizes FROM trades [RANGE 1 MINUTE BATCH] WHERE size > 0
GROUP BY symbol HAVING sizes > 1 ORDER BY sizes DESC LIMIT 3;
INSERT INTO steps SELECT size - PREVIOUS(1, size) AS step FROM trades [ROWS 2 SLIDE PARTITION BY symbol];
INSERT INTO today SELECT max(size) AS largest FROM trades [RANGE TODAY at EXCLUDE NOW];
INSERT INTO ordered SELECT symbol FROM trades [ROWS 10 SLIDE SORT BY at];
INSERT INTO priced SELECT t.size, q.price FROM trades [RANGE 5 SECONDS] AS t UNIDIRECTION
LEFT JOIN quotes [ROWS 1 SLIDE PARTITION BY symbol] AS q ON t.symbol = q.symbol;
INSERT INTO paired SELECT trades.size, quotes.price FROM trades, quotes COMBINE (trades.symbol, quotes.symbol);
