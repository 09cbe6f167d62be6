CREATE STREAMSCHEMA readings WITH sensor VARCHAR(8) NOT NULL, site INTEGER, celsius DOUBLE, at TIMESTAMP
  TIMESTAMP BY at LATENESS 5 SECONDS

INSERT INTO plausible
SELECT sensor, site, celsius * 1.8 + 32 AS fahrenheit, at
FROM readings
WHERE celsius BETWEEN -60 AND 60 AND (site IS NOT NULL OR sensor LIKE 'lab%')

INSERT INTO hourly
SELECT site, sensor, avg(fahrenheit) AS mean, window_end() AS until
FROM plausible [RANGE 1 HOUR SLIDE 15 MINUTES]
GROUP BY site, sensor
HAVING mean > 90

INSERT INTO spells
SELECT site, count(*) AS n, countdistinct(sensor) AS sensors,
       CASE WHEN max(fahrenheit) > 110 THEN 'severe' ELSE 'mild' END AS kind
FROM plausible
USING BATCHWINDOW WITH (fahrenheit > 95, fahrenheit < 80)
GROUP BY site
