-- The shape of the select list decides which rows a delivery yields.
CREATE INPUT STREAM sales (shop STRING COMMENT 'who sold', n INT);

INSERT INTO recent SELECT sum(n), min(n), count(n) FROM sales [ROWS 3 SLIDE];
INSERT INTO by_shop SELECT shop, count(*) c FROM sales [ROWS 2 SLIDE] GROUP BY shop;
INSERT INTO each_sale SELECT n, sum(n) AS t FROM sales [ROWS 3 BATCH] GROUP BY shop;
INSERT INTO best SELECT shop, sum(n) AS t FROM sales [ROWS 3 BATCH] GROUP BY shop HAVING t > 1 ORDER BY sum(n) DESC LIMIT 1;
INSERT INTO tagged SELECT 'all' AS tag, count(*) AS c FROM sales [ROWS 3 BATCH];
INSERT INTO variety
SELECT count(DISTINCT shop) AS shops, sum(DISTINCT n % 2) AS parities, count(*, n > 2) AS large, count(DISTINCT *) AS unlike
FROM sales [ROWS 3 SLIDE];
INSERT INTO changes SELECT shop, n - PREVIOUS(1, n) AS change FROM sales [ROWS 2 SLIDE PARTITION BY shop] WHERE change IS NOT NULL;
INSERT INTO earlier SELECT shop, sum(n) AS t FROM sales [RANGE UNBOUNDED EXCLUDE NOW] GROUP BY shop;
INSERT INTO sorted SELECT n FROM sales (!n IS NULL) [ROWS 2 SLIDE SORT BY n];
INSERT INTO stepped SELECT count(n, shop = 'x') AS c FROM sales [3];

FROM (SELECT shop, shop, n * 2 FROM sales (n > 1))
INSERT INTO large SELECT * WHERE x_col_0 > 6
INSERT INTO small SELECT shop_1 WHERE x_col_0 <= 6
INSERT INTO so_far SELECT max(n) AS top FROM sales WHERE shop <> 'x';

SUBMIT APPLICATION 24h_sales;
