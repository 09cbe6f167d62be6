CREATE STREAMSCHEMA readings WITH sensor VARCHAR(16) NOT NULL, celsius DOUBLE, at TIMESTAMP NOT NULL
  TIMESTAMP BY at LATENESS 5 SECONDS

-- The sensors whose mean for a minute is above 80 degrees.
INSERT INTO alerts
SELECT sensor, avg(celsius) AS mean, window_end() AS until
FROM readings [RANGE 1 MINUTE SLIDE 1 MINUTE]
GROUP BY sensor
HAVING mean > 80
