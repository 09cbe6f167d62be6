-- Sums are exact, so a huge value leaves no trace once it has left the window.
CREATE STREAMSCHEMA masses WITH kg DOUBLE

INSERT INTO totals SELECT CAST(sum(kg) AS VARCHAR) AS kg FROM masses [ROWS 3 SLIDE 1]
INSERT INTO spread SELECT stddev(kg + 1e12) AS kg, avg(kg) AS mean FROM masses [2] WHERE abs(kg) < 100
