-- With no time attribute, _time replays the arrivals, and bounds are timestamps.
CREATE STREAMSCHEMA knocks WITH door VARCHAR

INSERT INTO visits
SELECT count(*) AS n, window_end() AS until FROM knocks USING TIMEWINDOW WITH (2, 2)
