CREATE STREAMSCHEMA signs WITH s VARCHAR

INSERT INTO worked
SELECT length(s) AS n, substr(s, 2, 2) AS part, upper(trim(s)) AS loud, position('é' IN s) AS at,
       s LIKE '_a%' AS second_a, concat(s, NULL, '!') AS said, CAST(s AS INTEGER) AS number
FROM signs
