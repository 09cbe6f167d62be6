-- Disorder within the lateness is sorted out. A later event skips the window and is reported, but
-- still reaches the plain copy, in the place of the watermark.
CREATE STREAMSCHEMA parcels WITH code VARCHAR, at BIGINT TIMESTAMP BY at LATENESS 5 SECONDS

INSERT INTO seen SELECT code FROM parcels
INSERT INTO counted
SELECT firstval(code) AS first, count(*) AS n FROM parcels [RANGE 10 SECONDS SLIDE 10 SECONDS]
