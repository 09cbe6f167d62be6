-- A count window yields at its last event, and each group counts for itself. NULL is a group.
CREATE STREAMSCHEMA taps WITH gate VARCHAR, fare INTEGER

INSERT INTO takings
SELECT gate, sum(fare) AS total, firstval(fare) AS oldest, lastval(fare) AS newest
FROM taps USING TUPLEWINDOW WITH (3, 2) GROUP BY gate
