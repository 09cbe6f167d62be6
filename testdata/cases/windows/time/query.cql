-- A time window starts at its oldest event, and closes before an event at its very end.
CREATE STREAMSCHEMA meter WITH room VARCHAR, used INTEGER, ts BIGINT

INSERT INTO usage
SELECT room, sum(used) AS used, window_start() AS since, window_end() AS until
FROM meter USING TIMEWINDOW WITH (10, 4) GROUP BY room
