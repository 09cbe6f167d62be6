-- A side kept by count forgets its oldest event, whatever the keys. An event meets itself once.
CREATE STREAMSCHEMA moves WITH n INTEGER, player VARCHAR

INSERT INTO echoes
SELECT a.n AS a, b.n AS b FROM moves [ROWS 2 SLIDE 1] a, moves [ROWS 1 SLIDE 1] b WHERE a.player = b.player
