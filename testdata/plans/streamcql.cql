SET 'streaming.operator.timezone' = 'Asia/Shanghai';
CREATE INPUT STREAM trades (symbol STRING, price DOUBLE, size INT, at LONG);
CREATE INPUT STREAM quotes (symbol STRING, bid DOUBLE);
CREATE OUTPUT STREAM leaders (symbol STRING, volume INT);

INSERT INTO leaders
SELECT symbol, sum(size, price > 1) AS volume FROM trades (size > 0) [RANGE 1 MINUTE BATCH]
GROUP BY symbol HAVING volume > 100 ORDER BY volume DESC LIMIT 3;

FROM (SELECT symbol, price - PREVIOUS(1, price) AS move FROM trades [RANGE TODAY at PARTITION BY symbol])
INSERT INTO rises SELECT * WHERE move > 0
INSERT INTO falls SELECT symbol, -move WHERE move < 0
PARALLEL 2;

INSERT INTO spreads
SELECT t.symbol, price - bid FROM trades t UNIDIRECTION LEFT JOIN quotes [ROWS 1 SLIDE PARTITION BY symbol] q
ON t.symbol = q.symbol AND bid < price WHERE size > 10;

INSERT INTO turnover SELECT sum(bid * size) FROM trades, quotes COMBINE (trades.symbol, quotes.symbol);
EXPLAIN APPLICATION market;
