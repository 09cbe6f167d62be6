-- Timers move the first two windows. The others move only when an event comes.
SET 'west' = '-05:00';
SET 'streaming.operator.timezone' = 'GMT${conf:west}';
CREATE INPUT STREAM pings (ms INT, at LONG) TIMESTAMP BY at IN MILLISECONDS;
CREATE OUTPUT STREAM sliding (total INT, n INT);

INSERT INTO sliding SELECT sum(ms), count(*) FROM pings [RANGE 5 SECONDS];
INSERT INTO batched SELECT sum(ms) AS total, count(*) AS n FROM pings [RANGE 5 SECONDS BATCH];
INSERT INTO own_sliding SELECT sum(ms) AS total FROM pings [RANGE 5 SECONDS SLIDE TRIGGER BY at];
INSERT INTO own_batched SELECT sum(ms) AS total FROM pings [RANGE 5 SECONDS BATCH TRIGGER BY at];
INSERT INTO daily SELECT sum(ms) AS total FROM pings [RANGE TODAY at * 3600];
INSERT INTO silences SELECT count(*) AS n FROM sliding (n = 0);
