-- Inputs are merged by time, whatever its unit. A tie goes to the one declared first.
CREATE STREAMSCHEMA east WITH ship VARCHAR, ts BIGINT
CREATE STREAMSCHEMA west WITH ship VARCHAR, ts BIGINT TIMESTAMP BY ts IN MILLISECONDS

INSERT INTO harbour SELECT ship FROM west, east
