-- The tables that the orchard's scripts read, for PostgreSQL.
CREATE TYPE grade AS ENUM ('table', 'juice');

CREATE TABLE trees (
  id      serial PRIMARY KEY,
  variety text NOT NULL,
  planted date
);

CREATE TABLE pickings (
  tree_id integer NOT NULL REFERENCES trees,
  picked  timestamp NOT NULL,
  grade   grade NOT NULL,
  kilos   numeric(6, 2) NOT NULL
);

CREATE TABLE prices (
  variety  text PRIMARY KEY,
  per_kilo numeric(5, 2) NOT NULL
);
