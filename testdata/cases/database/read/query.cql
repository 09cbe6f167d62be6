-- An event gives a row for each row of the reply, or none. Its text is a parameter, never SQL.
CREATE STREAMSCHEMA orders WITH dish VARCHAR, portions INTEGER
DECLARE TABLESCHEMA recipe WITH dish VARCHAR, item VARCHAR, grams INTEGER
SQL_query needs = "SELECT grams, item FROM recipe WHERE dish == ? ORDER BY item"

INSERT INTO shopping
SELECT recipe.item, recipe.grams * orders.portions AS grams
FROM orders, recipe
WHERE orders.portions > 0 AND recipe.item <> 'water'
ON SQL needs, recipe, [orders.dish], [item, grams]
