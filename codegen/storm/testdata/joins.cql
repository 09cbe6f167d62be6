CREATE STREAMSCHEMA orders WITH id BIGINT NOT NULL, item VARCHAR(12), price REAL, ts BIGINT
CREATE STREAMSCHEMA refunds WITH order_id BIGINT, item VARCHAR, amount REAL, ts BIGINT
DECLARE TABLESCHEMA stock WITH shelf VARCHAR
SQL_query shelf_of = "SELECT shelf FROM stock WHERE item = ?"
SQL_query restock = "UPDATE stock SET units = units + 1 WHERE item = ? AND shelf = ?"

INSERT INTO returned SELECT orders.item, price - amount AS kept
FROM orders, refunds
WHERE id = order_id OR orders.item = refunds.item AND price = amount AND price > 100
USING TIMEWINDOW WITH (1 HOUR, 1 HOUR)

INSERT INTO located SELECT item, shelf FROM returned, stock ON SQL shelf_of, stock, [item], [shelf]

INSERT INTO restocked SELECT item, changed FROM located, stock ON SQL restock, stock, [item, located.shelf], [changed]
