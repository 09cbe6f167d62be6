-- One event can both open and close a batch. Events between batches belong to none.
CREATE STREAMSCHEMA till WITH first BOOLEAN, last BOOLEAN, cents INTEGER

INSERT INTO receipts
SELECT count(*) AS items, sum(cents) AS cents FROM till USING BATCHWINDOW WITH (first, last)
