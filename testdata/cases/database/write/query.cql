-- Statements run in the order of their events, and each sees what the earlier ones did.
CREATE STREAMSCHEMA requests WITH guest VARCHAR, seats INTEGER
DECLARE TABLESCHEMA hall WITH free INTEGER
SQL_query book = "UPDATE hall SET free = free - ? WHERE free >= ?"

INSERT INTO answers
SELECT requests.guest, hall.booked
FROM requests, hall
ON SQL book, hall, [requests.seats, requests.seats], [booked]
