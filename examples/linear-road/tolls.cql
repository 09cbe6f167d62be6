-- Tolls on an expressway, after the Linear Road benchmark. Each car reports every 30 seconds.
CREATE STREAMSCHEMA reports WITH time BIGINT, car INT, mph INT, road INT, heading INT, mile INT

-- A mile that was crowded and slow for a minute has a toll for the next.
INSERT INTO tolls
SELECT road, heading, mile, window_end() AS since,
       2 * (count(DISTINCT car) - 5) * (count(DISTINCT car) - 5) AS cents
FROM reports
GROUP OVER [RANGE 1 MINUTE SLIDE 1 MINUTE] BY road, heading, mile
HAVING count(DISTINCT car) > 5 AND avg(mph) < 40

INSERT INTO crossings
SELECT present.time, present.car, present.road, present.heading, present.mile
FROM reports [RANGE 31 SECONDS SLIDE 1 SECOND] AS present
JOIN reports [RANGE 31 SECONDS SLIDE 1 SECOND] AS earlier ON present.car = earlier.car
WHERE present.time > earlier.time AND present.mile <> earlier.mile

INSERT INTO charges
SELECT c.time, c.car, c.mile, t.cents
FROM crossings [RANGE 1 MINUTE SLIDE 1 MINUTE] AS c
JOIN tolls [RANGE 1 MINUTE SLIDE 1 MINUTE] AS t
  ON c.road = t.road AND c.heading = t.heading AND c.mile = t.mile
WHERE c.time >= t.since
