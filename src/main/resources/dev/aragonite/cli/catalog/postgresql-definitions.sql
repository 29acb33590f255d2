-- Gives the statements that define a database's schemas, types, tables, functions and views, in an
-- order in which each comes after what it needs. It only reads, and leaves out the functions' bodies.
WITH RECURSIVE own AS (
  SELECT oid, quote_ident(nspname) AS name FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'
), type AS (
  -- What cannot be defined here, such as an extension's own type, fits anything.
  SELECT t.oid, coalesce(c.relkind IN ('v', 'm'), false) AS is_view,
    CASE
      WHEN e.typtype = 'p' THEN false
      WHEN e.typnamespace = 'pg_catalog'::regnamespace THEN e.typrelid = 0 AND e.typcategory <> 'Z'
      ELSE e.typtype IN ('e', 'd', 'c') AND e.typnamespace IN (SELECT oid FROM own)
    END AS known
  FROM pg_type t
    JOIN pg_type e ON e.oid = CASE WHEN t.typname ~ '^_' AND t.typelem <> 0 THEN t.typelem ELSE t.oid END
    LEFT JOIN pg_class c ON c.oid = e.typrelid
), relation AS (
  SELECT c.oid, relkind, format('%s.%I', own.name, relname) AS name,
    EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal) AS has_trigger
  FROM pg_class c JOIN own ON own.oid = relnamespace WHERE relkind IN ('r', 'p', 'f', 'c', 'v', 'm')
), uses AS (
  SELECT DISTINCT ev_class AS reader, refobjid AS used
  FROM pg_rewrite r JOIN pg_depend ON classid = 'pg_rewrite'::regclass AND objid = r.oid
  WHERE ev_type = '1' AND refclassid = 'pg_class'::regclass AND refobjid <> ev_class
), depth(oid, n) AS (
  SELECT oid, 0 FROM relation
  UNION
  SELECT reader, n + 1 FROM depth JOIN uses ON used = depth.oid WHERE n < 1000
), statement(phase, place, text) AS (
  SELECT 0, oid::bigint, 'CREATE SCHEMA IF NOT EXISTS ' || name FROM own
  UNION ALL
  SELECT 1, 0, 'SET search_path = ' || string_agg(quote_ident(name), ', ') FROM unnest(current_schemas(false)) name
  UNION ALL
  SELECT 2, t.oid::bigint,
    CASE typtype
      WHEN 'e' THEN format('CREATE TYPE %s.%I AS ENUM (%s)', own.name, typname,
        (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = t.oid))
      ELSE format('CREATE DOMAIN %s.%I AS %s', own.name, typname,
        (SELECT CASE WHEN known THEN format_type(oid, typtypmod) ELSE 'unknown' END FROM type WHERE oid = typbasetype))
    END
  FROM pg_type t JOIN own ON own.oid = typnamespace WHERE typtype IN ('e', 'd')
  UNION ALL
  SELECT CASE relkind WHEN 'c' THEN 2 ELSE 3 END, r.oid::bigint,
    format(CASE relkind WHEN 'c' THEN 'CREATE TYPE %s AS (%s%s)' ELSE 'CREATE TABLE %s (%s%s)' END, name,
      string_agg(concat_ws(' ', quote_ident(attname), t.text, CASE WHEN attnotnull THEN 'NOT NULL' END,
        -- No row is written, so any value will do for a column that fills itself.
        CASE WHEN attnotnull AND (atthasdef OR attidentity <> '' OR has_trigger) THEN 'DEFAULT version()::' || t.text END), ', ' ORDER BY attnum),
      (SELECT ', PRIMARY KEY (' || string_agg(quote_ident(k.attname), ', ') || ')'
        FROM pg_constraint JOIN pg_attribute k ON k.attrelid = conrelid AND k.attnum = ANY (conkey)
        WHERE conrelid = r.oid AND contype = 'p'))
  FROM relation r JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 AND NOT attisdropped JOIN type ON type.oid = atttypid,
    LATERAL (SELECT CASE WHEN known THEN format_type(atttypid, atttypmod) ELSE 'unknown' END) t(text)
  WHERE relkind NOT IN ('v', 'm') GROUP BY r.oid, relkind, name
  UNION ALL
  SELECT CASE WHEN result.is_view OR a.has_view THEN 6 ELSE 4 END, p.oid::bigint,
    CASE prokind
      WHEN 'a' THEN format('CREATE OR REPLACE AGGREGATE %s.%I(%s) (SFUNC = f, STYPE = %s)', own.name, proname, coalesce(a.given, '*'), r.name)
      ELSE format('CREATE OR REPLACE FUNCTION %s.%I(%s) RETURNS %s LANGUAGE sql AS ''''', own.name, proname,
        concat_ws(', ', a.given, a.results), CASE WHEN proretset THEN 'SETOF ' ELSE '' END || r.name)
    END
  FROM pg_proc p JOIN own ON own.oid = pronamespace JOIN type result ON result.oid = prorettype,
    LATERAL (SELECT CASE WHEN result.known THEN format_type(prorettype, NULL) ELSE 'record' END AS name) r,
    LATERAL (
      SELECT bool_or(is_view) AS has_view,
        string_agg(concat_ws(' ', CASE mode WHEN 'v' THEN 'VARIADIC' END, name, type_name,
          CASE WHEN n > pronargs - pronargdefaults THEN 'DEFAULT NULL' END), ', ' ORDER BY i) FILTER (WHERE mode IN ('i', 'b', 'v')) AS given,
        string_agg(concat_ws(' ', 'OUT', name, type_name), ', ' ORDER BY i) FILTER (WHERE mode IN ('o', 'b', 't')) AS results
      FROM (
        SELECT i, is_view, coalesce(proargmodes[i], 'i') AS mode, quote_ident(nullif(proargnames[i], '')) AS name,
          CASE WHEN known THEN format_type(type.oid, NULL) ELSE 'unknown' END AS type_name,
          count(*) FILTER (WHERE coalesce(proargmodes[i], 'i') IN ('i', 'b', 'v')) OVER (ORDER BY i) AS n
        FROM unnest(coalesce(proallargtypes, proargtypes::oid[])) WITH ORDINALITY AS u(oid, i) JOIN type USING (oid)
      ) parameter
    ) a
  WHERE prokind IN ('f', 'a')
  UNION ALL
  SELECT 5, max(n), format('CREATE VIEW %s AS %s', name, rtrim(pg_get_viewdef(oid), ';'))
  FROM relation JOIN depth USING (oid) WHERE relkind IN ('v', 'm') GROUP BY oid, name
)
SELECT text FROM statement WHERE text IS NOT NULL ORDER BY phase, place, text
