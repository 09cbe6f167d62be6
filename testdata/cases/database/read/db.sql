CREATE TABLE recipe (dish TEXT, item TEXT, grams INTEGER);
INSERT INTO recipe VALUES
  ('soup', 'water', 300), ('soup', 'salt', NULL), ('soup', 'leek', 80), ('chef''s pie', 'flour', 50);
