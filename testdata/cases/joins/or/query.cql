-- A pair that meets both alternatives comes once. An event's pairs come alternative by alternative.
CREATE STREAMSCHEMA lost WITH id INTEGER, colour VARCHAR, size INTEGER, ts BIGINT
CREATE STREAMSCHEMA found WITH id INTEGER, colour VARCHAR, size INTEGER, ts BIGINT

INSERT INTO leads
SELECT lost.id AS lost, found.id AS found FROM lost, found
WHERE lost.colour = found.colour OR lost.size = found.size
USING TIMEWINDOW WITH (60, 60)
