CREATE STREAMSCHEMA calls WITH prefix VARCHAR, seconds INTEGER
DECLARE TABLESCHEMA tariff WITH prefix VARCHAR, rate DOUBLE, note VARCHAR
SQL_query rate_of = "SELECT rate FROM tariff WHERE prefix == ? AND note <> '?==' -- or ?"
SQL_query spend = 'WITH c AS (SELECT ? AS cost) UPDATE ledger SET spent = spent + (SELECT cost FROM c)'

INSERT INTO priced SELECT prefix, seconds * rate AS cost FROM calls, tariff
WHERE seconds > 0 AND rate > 0 ON SQL rate_of, tariff, [calls.prefix], [rate]

INSERT INTO booked SELECT * FROM priced, tariff ON SQL spend, tariff, [cost], [changed]
