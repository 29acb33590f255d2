-- A schema file for --schema: tables, a view and rows, as they would be written for PostgreSQL.
CREATE TABLE customers (
  id      serial PRIMARY KEY,
  name    text NOT NULL,
  country char(2) NOT NULL DEFAULT 'FR',
  joined  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE orders (
  id          bigserial PRIMARY KEY,
  customer_id integer NOT NULL REFERENCES customers (id) ON DELETE CASCADE,
  placed      date NOT NULL,
  total       numeric(10, 2) NOT NULL CHECK (total >= 0)
);

CREATE INDEX ON orders (customer_id);

CREATE VIEW spending AS
SELECT c.name, sum(o.total) AS spent
FROM customers c
JOIN orders o ON o.customer_id = c.id
GROUP BY c.name;

INSERT INTO customers (name) VALUES ('Café Lumière');
INSERT INTO customers (name, country) VALUES ('青山商店', 'JP');

INSERT INTO orders (customer_id, placed, total) VALUES
  (1, '2024-03-01', 12.50),
  (1, '2024-03-09', 7.25),
  (2, '2024-04-02', 140.00);
