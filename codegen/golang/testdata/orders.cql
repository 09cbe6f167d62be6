CREATE STREAMSCHEMA orders WITH id BIGINT, item VARCHAR, amount INTEGER, ts BIGINT
CREATE STREAMSCHEMA payments WITH id BIGINT, payer VARCHAR, paid DOUBLE, ts BIGINT
DECLARE TABLESCHEMA prices WITH item VARCHAR, price DOUBLE
SQL_query lookup = "SELECT price FROM prices WHERE item = ?"

INSERT INTO priced
SELECT id, amount * price AS due, ts
FROM orders, prices
ON SQL lookup, prices, [item], [price]

INSERT INTO short
SELECT priced.id, payer, due - paid AS owed
FROM priced JOIN payments ON priced.id = payments.id AND paid < due
USING TIMEWINDOW WITH (10 MINUTES, 10 MINUTES)
