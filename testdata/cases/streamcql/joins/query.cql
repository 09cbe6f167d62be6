-- A padded row comes at once and stays. NULL keys match nothing.
CREATE INPUT STREAM orders (id INT, item STRING NOT NULL);
CREATE INPUT STREAM payments (id LONG, amount INT NOT NULL);

INSERT INTO either SELECT item, amount FROM orders [ROWS 2 SLIDE] o FULL OUTER JOIN payments [ROWS 2 SLIDE] p ON o.id = p.id;
INSERT INTO latest SELECT item, amount FROM orders JOIN payments ON orders.id = payments.id;
INSERT INTO crossed SELECT item, amount FROM orders [ROWS 1 SLIDE], payments;
INSERT INTO live SELECT count(*) AS n, sum(amount) AS total FROM orders [ROWS 2 SLIDE] CROSS JOIN payments [ROWS 1 SLIDE];
INSERT INTO one_way SELECT a.item, b.item FROM orders [ROWS 1 SLIDE] a UNIDIRECTION JOIN orders [ROWS 2 SLIDE] b;
INSERT INTO triples SELECT o.item, amount, again.item FROM orders o, payments p, orders again COMBINE (p.id, o.id, again.id);
INSERT INTO settled SELECT sum(amount) AS total FROM orders o, payments p COMBINE (o.id, p.id);
INSERT INTO stepped SELECT count(amount) AS paid, count(*) AS n FROM orders [2] o LEFT JOIN payments [2] p ON o.id = p.id;
INSERT INTO filtered SELECT item, amount FROM orders (item <> 'ink') [1], payments (amount > 10) [1];
