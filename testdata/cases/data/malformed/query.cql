-- A bad record is reported even if the query never reads the bad column.
CREATE STREAMSCHEMA stock WITH sku VARCHAR(3) NOT NULL, units SMALLINT, checked TIMESTAMP

INSERT INTO skus SELECT sku FROM stock
