CREATE STREAMSCHEMA calls WITH ts BIGINT, caller VARCHAR, callee VARCHAR, seconds INTEGER, rate DOUBLE
  TIMESTAMP BY ts IN MILLISECONDS
CREATE STREAMSCHEMA places WITH ts BIGINT, caller VARCHAR, cell INTEGER
  TIMESTAMP BY ts IN MILLISECONDS

INSERT INTO priced SELECT ts, caller, sum(seconds) AS lately FROM calls [RANGE 20 MINUTES] GROUP BY caller

INSERT INTO located
SELECT c.caller, c.seconds, p.cell
FROM calls [RANGE 20 MINUTES] AS c JOIN places [RANGE 20 MINUTES] AS p ON c.caller = p.caller

INSERT INTO results
SELECT caller, count(*) AS n, max(seconds) AS most FROM calls [RANGE 1 HOUR SLIDE 30 MINUTES] GROUP BY caller

INSERT INTO results
SELECT caller, count(DISTINCT cell), max(seconds) FROM located USING SESSIONWINDOW WITH (15 MINUTES) GROUP BY caller
