-- DECIMAL, DATE and TIME go to a database and come back unchanged.
CREATE STREAMSCHEMA asks WITH amount DECIMAL, since DATE, opens TIME
DECLARE TABLESCHEMA fees WITH echo DECIMAL, fee DECIMAL, since DATE, closes TIME
SQL_query find = "SELECT ? AS echo, fee, since, closes FROM fees WHERE since <= ? AND closes > ? AND fee < ? ORDER BY since"

INSERT INTO found
SELECT echo, fees.fee, fees.since, closes
FROM asks, fees
ON SQL find, fees, [asks.amount, asks.since, asks.opens, asks.amount], [echo, fee, since, closes]
