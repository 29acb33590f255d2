-- Writes the signatures of PostgreSQL's functions, operators and system tables in the format of docs/profiles.md:
--   psql -Atq -f signatures.sql > signatures.txt
BEGIN;
CREATE EXTENSION fuzzystrmatch;
CREATE EXTENSION hstore;
CREATE EXTENSION ltree;
CREATE EXTENSION pg_trgm;
CREATE EXTENSION pgcrypto;
CREATE EXTENSION unaccent;
CREATE EXTENSION "uuid-ossp";

CREATE FUNCTION word(type oid, result boolean) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (
    SELECT CASE
      WHEN typtype = 'd' THEN word(typbasetype, result)
      WHEN typname ~ '^_' THEN 'array<' || word(typelem, result) || CASE WHEN result THEN '?>' ELSE '>' END
      WHEN typname IN ('text', 'varchar', 'bpchar', 'name', 'char', 'cstring') THEN 'string'
      WHEN typname IN ('anyelement', 'anycompatible') THEN 'T'
      WHEN typname IN ('anyarray', 'anycompatiblearray') THEN CASE WHEN result THEN 'array<T?>' ELSE 'array<T>' END
      WHEN typname ~ '^any.*range' THEN CASE WHEN result THEN '$1' ELSE 'anyrange' END
      WHEN typname = 'anyenum' THEN CASE WHEN result THEN '$1' ELSE 'any' END
      WHEN typname = 'numeric' THEN CASE WHEN result THEN 'decimal(1000, 20)' ELSE 'decimal' END
      ELSE coalesce(
        '{"bool": "boolean", "int2": "smallint", "int4": "int", "int8": "bigint", "oid": "bigint", "float4": "float",
          "float8": "double", "bytea": "binary", "cidr": "inet", "varbit": "bit"}'::json ->> typname::text, typname)
    END
    FROM pg_type WHERE oid = type);
END $$;

CREATE VIEW routine AS
SELECT coalesce(oprname, proname)::text AS name, p.*, o.oid IS NOT NULL AS is_operator,
  CASE
    WHEN prokind = 'a' THEN 'aggregate' WHEN prokind = 'w' THEN 'window'
    WHEN provolatile = 'v' THEN 'volatile' WHEN provolatile = 's' THEN 'stable' ELSE 'scalar'
  END AS section,
  coalesce((
    SELECT string_agg(
      CASE WHEN pronargdefaults > 0 AND proargnames[i] <> '' THEN proargnames[i] || ': ' ELSE '' END
      || CASE
        WHEN provariadic <> 0 AND o.oid IS NULL AND i = pronargs THEN word(provariadic, false) || '...'
        ELSE word(type, false) || CASE WHEN i > pronargs - pronargdefaults THEN ' = null' ELSE '' END
      END, ', ' ORDER BY i)
    FROM unnest(proargtypes::oid[]) WITH ORDINALITY AS a(type, i)), '') AS parameters,
  (SELECT string_agg(proargnames[i] || ': ' || word(type, true) || '?', ', ' ORDER BY i)
    FROM unnest(proallargtypes) WITH ORDINALITY AS a(type, i) WHERE proargmodes[i] IN ('o', 'b', 't')) AS fields
FROM pg_proc p
  CROSS JOIN LATERAL (SELECT NULL::oid, NULL::name UNION ALL SELECT oid, oprname FROM pg_operator WHERE oprcode = p.oid) o(oid, oprname)
WHERE pronamespace IN ('pg_catalog'::regnamespace, 'public'::regnamespace) AND proname <> 'word'
  AND NOT (proargtypes::oid[] || prorettype)
    && ARRAY(SELECT oid FROM pg_type WHERE typname ~ '^_?(internal|cstring|.*trigger|.*_handler|pg_ddl_command)$')
  AND NOT EXISTS (SELECT FROM pg_aggregate WHERE aggfnoid = p.oid AND aggkind <> 'n')
  AND CASE
    WHEN o.oid IS NOT NULL THEN oprname !~ '^(<>|[<>]?=|[<>]|!?~~\*?|\*[<=>]+|~[<>]=?~)$'
    ELSE proname ~ '^(jsonb_(exists|concat|contain|delete)|array_cat|array(contain|overlap)|textcat|hashtext|ts_match)' OR coalesce(obj_description(p.oid, 'pg_proc'), '')
        !~ '^(implementation of|deprecated|I/O|aggregate .*function|less-equal|hash|window RANGE|larger|smaller|for use by|\(internal|adjust .* typmod)'
      AND proname !~ '_(trans|final)fn$|^(_|(hstore|lt|lq|ltree|ltxtq|lquery)_)'
  END;

WITH signature AS (
  SELECT section, CASE WHEN proretset THEN '$' ELSE '' END || name AS name,
    -- An element of a range may be of any type.
    '(' || CASE WHEN parameters ~ 'anyrange' THEN replace(parameters, 'T', 'anyelement') ELSE parameters END || ') '
    || CASE
      WHEN proretset AND fields IS NOT NULL AND prorettype = 'record'::regtype THEN 'array<struct<' || fields || '>>'
      WHEN proretset THEN 'array<' || word(prorettype, true) || '?>'
      WHEN fields IS NOT NULL AND prorettype = 'record'::regtype THEN 'struct<' || fields || '>'
      WHEN parameters ~ 'anyrange' THEN replace(word(prorettype, true), 'T', 'unknown')
      ELSE word(prorettype, true)
    END || '?' AS text
  FROM routine
  WHERE name NOT IN ('count', 'unnest') AND NOT (name ~ '^[-+*/%]$' AND parameters ~ '^((smallint|int|bigint|float|double|decimal)(, |$))+$')
  UNION
  SELECT 'generator', name, '(any...) '
    || CASE
      WHEN fields IS NOT NULL AND prorettype = 'record'::regtype THEN '= $inline'
      ELSE 'struct<' || coalesce(split_part(fields, ':', 1), name) || ': any> = $explode'
    END || '($' || name || '($*))'
  FROM routine WHERE proretset AND name <> 'unnest'
  UNION
  SELECT 'stable', '$' || relnamespace::regnamespace || '.' || relname,
    '() array<struct<' || string_agg(attname || ': ' || word(atttypid, true) || '?', ', ' ORDER BY attnum) || '>>'
  FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0
  WHERE relkind IN ('r', 'v') AND relnamespace IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace)
  GROUP BY relnamespace, relname
), line AS (
  -- Of overloads that fit a literal or a parameter equally well, the first is chosen.
  SELECT section, string_agg(name, ', ' ORDER BY name) || text AS text,
    regexp_count(split_part(text, ')', 1), '[(,] ?(?!string|double|timestamptz|jsonb|int\M)') AS rank
  FROM (SELECT *, (row_number() OVER (PARTITION BY section, text ORDER BY name) - 1) / 8 AS part FROM signature) s
  GROUP BY section, s.text, part
)
SELECT '# Written by signatures.sql, among the tests, from PostgreSQL ' || current_setting('server_version_num')::int / 10000
  || '. These are checked and traced, but not run.'
UNION ALL
(SELECT '[' || section || E']\n' || string_agg(text, E'\n' ORDER BY rank, text) FROM line GROUP BY section ORDER BY section);
ROLLBACK;
