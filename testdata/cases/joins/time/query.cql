-- Events pair if they are less than the size apart, in either order. NULL matches nothing.
CREATE STREAMSCHEMA bids WITH id VARCHAR, lot INTEGER, ts BIGINT
CREATE STREAMSCHEMA asks WITH id VARCHAR, lot INTEGER, ts BIGINT

INSERT INTO deals
SELECT b.id AS bid, a.id AS ask FROM bids b JOIN asks a ON b.lot = a.lot USING TIMEWINDOW WITH (5, 5)
