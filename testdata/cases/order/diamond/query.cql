-- Each event runs down the longer branch to the end before the second query sees it.
CREATE STREAMSCHEMA seeds WITH n INTEGER

INSERT INTO doubled SELECT n * 2 AS n FROM seeds
INSERT INTO evens SELECT n FROM seeds WHERE n % 2 = 0
INSERT INTO shifted SELECT n + 100 AS n FROM doubled
INSERT INTO merged SELECT n FROM evens, shifted
