-- A lending library, with most kinds of object that pg_dump writes.
CREATE EXTENSION citext;
CREATE SCHEMA "Back Office";
CREATE TYPE wear AS ENUM ('new', 'used', 'falling apart');
ALTER TYPE wear ADD VALUE 'lost';
CREATE TYPE shelf AS (room text, bay int);
CREATE TYPE span AS RANGE (subtype = float8);
CREATE DOMAIN pages AS integer NOT NULL DEFAULT 100 CHECK (VALUE > 0);
CREATE COLLATION plain (locale = 'C');
CREATE SEQUENCE ticket START 100 INCREMENT 5;

CREATE TABLE author (
  id serial PRIMARY KEY,
  name varchar(40) NOT NULL UNIQUE,
  born date CHECK (born > '1500-01-01'),
  active boolean DEFAULT true NOT NULL,
  initials char(3),
  note text
);
CREATE TABLE book (
  id bigint GENERATED ALWAYS AS IDENTITY (START WITH 10 INCREMENT BY 2) PRIMARY KEY,
  author_id int REFERENCES author ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
  title text NOT NULL,
  length pages,
  state wear NOT NULL DEFAULT 'new',
  price numeric(6, 2),
  weight numeric,
  rating real,
  added timestamp DEFAULT '2020-02-03 04:05:06',
  sheets int GENERATED ALWAYS AS (length / 2) STORED
) WITH (fillfactor = 90);
CREATE UNIQUE INDEX one_title ON book (lower(title) text_pattern_ops DESC) WHERE author_id IS NOT NULL;
CREATE INDEX ON book USING hash (title);
CREATE TABLE extras (
  id uuid, tags text[], counts int[], doc jsonb, cover bytea, seen timestamptz, opens time
);
CREATE TABLE odd (
  mail citext, place shelf, hours span, loan_time interval day to second(0), host inet, words tsvector,
  flags bit(4), fee money, during tstzrange, grid int[][],
  EXCLUDE USING gist (during WITH &&)
);
CREATE TABLE loan (no int NOT NULL DEFAULT nextval('ticket'), due date NOT NULL, PRIMARY KEY (no, due))
  PARTITION BY RANGE (due);
CREATE TABLE loan_old PARTITION OF loan FOR VALUES FROM (MINVALUE) TO ('2024-01-01');
CREATE TABLE loan_new PARTITION OF loan DEFAULT;
CREATE TABLE "Back Office".person (name text);
CREATE TABLE "Back Office".clerk () INHERITS ("Back Office".person);
CREATE TABLE place OF shelf (room NOT NULL);
CREATE UNLOGGED TABLE audit (LIKE "Back Office".person INCLUDING ALL);
CREATE TABLE nothing ();

CREATE FUNCTION fine(days integer, rate numeric DEFAULT 0.5) RETURNS numeric LANGUAGE sql IMMUTABLE
  RETURN days * rate;
CREATE FUNCTION titles(VARIADIC ids int[]) RETURNS TABLE (title text, n bigint) LANGUAGE sql
BEGIN ATOMIC
  SELECT title, CASE WHEN id > 0 THEN 1 END::bigint FROM book WHERE author_id = ANY (ids);
END;
CREATE FUNCTION halves(x int, OUT low int, OUT high int) AS $$ SELECT x / 2, x - x / 2 $$ LANGUAGE sql;
CREATE PROCEDURE forget(IN who text) LANGUAGE plpgsql AS $$ BEGIN DELETE FROM audit; END $$;
CREATE AGGREGATE joined(text) (SFUNC = textcat, STYPE = text, INITCOND = '');
CREATE OPERATOR === (LEFTARG = int, RIGHTARG = numeric, FUNCTION = fine);
CREATE FUNCTION noted() RETURNS trigger LANGUAGE plpgsql AS $f$ BEGIN RETURN NEW; END $f$;

CREATE VIEW stock WITH (security_barrier) AS
  SELECT a.id, a.name, count(b.id) AS books, sum(b.price) AS worth
  FROM author a LEFT JOIN book b ON b.author_id = a.id GROUP BY a.id;
CREATE VIEW living AS SELECT id, name FROM author WHERE active WITH CHECK OPTION;
CREATE RECURSIVE VIEW steps (n) AS VALUES (1) UNION ALL SELECT n + 1 FROM steps WHERE n < 3;
CREATE VIEW fines AS SELECT fine(3) AS usual, (halves(5)).low, joined(t.title) AS all_titles
  FROM titles(1, 2) t;

INSERT INTO author (name, born, initials, note) VALUES
  ('Émile', '1840-04-02', 'EZ', E'tab\there\nback\\slash'), ('O''Brien', NULL, NULL, '');
BEGIN;
INSERT INTO author (name) VALUES ('undone');
CREATE TABLE undone (a int);
ROLLBACK;
BEGIN;
INSERT INTO author (name, active) VALUES ('夏目', false);
SAVEPOINT before;
DELETE FROM author;
ROLLBACK TO before;
COMMIT;
INSERT INTO book (author_id, title, price, weight, rating) VALUES (1, 'Coal', 9.995, 0.125, 4.5);
INSERT INTO book (author_id, title, length, state) VALUES (1, 'Earth', 301, 'lost'), (4, 'Cat', DEFAULT, 'used');
UPDATE book SET length = length + 10 WHERE state = 'used';
INSERT INTO extras VALUES ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{a,"b c",NULL}', '{1,2}', '{"k": 1}',
  '\xc0de', '2020-01-02 03:04:05+01', '09:30');
INSERT INTO loan (due) VALUES ('2023-05-06'), ('2025-05-06');
INSERT INTO "Back Office".person VALUES ('Ann');
INSERT INTO "Back Office".clerk VALUES ('Bo');
ALTER TABLE "Back Office".person ADD COLUMN badge int DEFAULT 7;
ALTER TABLE "Back Office".clerk ADD COLUMN desk int DEFAULT 2;
ALTER TABLE author RENAME note TO remark;
ALTER TABLE author RENAME TO writer;
CREATE MATERIALIZED VIEW best AS SELECT name FROM stock WHERE books > 1;

CREATE TRIGGER noting BEFORE UPDATE OF title ON book FOR EACH ROW EXECUTE FUNCTION noted();
CREATE RULE keep AS ON DELETE TO audit DO ALSO (NOTIFY audit; NOTIFY other);
ALTER TABLE book ENABLE ROW LEVEL SECURITY;
CREATE POLICY mine ON book USING (author_id = 1);
CREATE STATISTICS pair ON author_id, title FROM book;
ALTER TABLE book ALTER title SET STATISTICS 50, ALTER title SET STORAGE EXTERNAL, REPLICA IDENTITY FULL;
COMMENT ON COLUMN book.title IS 'As on the spine; no subtitle';
GRANT SELECT (title) ON book TO PUBLIC;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC;
