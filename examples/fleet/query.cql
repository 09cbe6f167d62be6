-- Alerts for a fleet of vans. The speed limits are in a database.
CREATE STREAMSCHEMA pings WITH
  van VARCHAR NOT NULL, road VARCHAR, kmh INTEGER, cargo_celsius DOUBLE, ts TIMESTAMP

DECLARE TABLESCHEMA roads WITH name VARCHAR, limit_kmh INTEGER
SQL_query limit_of = "SELECT limit_kmh FROM roads WHERE name = ?"

-- A van that is more than a tenth over the limit.
INSERT INTO speeding
SELECT pings.ts, pings.van, pings.road, pings.kmh, roads.limit_kmh
FROM pings, roads
WHERE pings.kmh > roads.limit_kmh * 1.1
ON SQL limit_of, roads, [pings.road], [limit_kmh]

-- A van whose cargo has been warm for three readings in a row.
INSERT INTO warm
SELECT lastval(ts) AS ts, van, max(cargo_celsius) AS peak
FROM pings
USING TUPLEWINDOW WITH (3, 1)
GROUP BY van
HAVING min(cargo_celsius) > 8

INSERT INTO alerts
SELECT ts, van, concat(kmh, ' km/h on ', road, ' (limit ', limit_kmh, ')') AS alert FROM speeding

INSERT INTO alerts
SELECT ts, van, concat('cargo at ', peak, ' C') FROM warm
