package dev.aragonite.dialect.parser;

/** What a dialect may have. The lexer and the grammar ask for these, never for a dialect's name. */
public enum Syntax {
  /** Every string has backslash escapes, but for {@code r'...'}. */
  BACKSLASH_ESCAPES,
  /** {@code E'\n'}, {@code U&'\0041'}, {@code N'...'} and {@code B'01'}. */
  STRING_PREFIXES,
  /** {@code "text"} is a string, unless the quoting is DOUBLE_QUOTE; {@code 'a' 'b'} is one. */
  DOUBLE_QUOTED_STRINGS,
  /** {@code $tag$text$tag$}, {@code $1}, and {@code $} within a name. */
  DOLLARS,
  /** {@code 1L} and {@code 1.5BD}; a minus belongs to its number; {@code 1st} is a name. */
  NUMBER_SUFFIXES,
  /** {@code 1_000}, {@code 0xFF}, {@code 0o17} and {@code 0b11}. */
  NUMBER_BASES,
  /** {@code 1e3} and {@code 1.} are decimals. */
  EXACT_EXPONENTS,
  /**
   * psql's {@code :name} and {@code :'name'}, and sqlc's {@code @name} and {@code sqlc.arg(name)}.
   */
  NAMED_PARAMETERS,
  /** Most reserved words may be a select item's alias without AS. */
  KEYWORD_LABELS,
  /** Any run of operator characters is an operator. */
  FREE_OPERATORS,
  /** psql's backslash lines, the rows after COPY, and statements that hold semicolons. */
  PSQL_SCRIPTS,
  HINTS,
  /** Even a reserved word is a name where it cannot be the keyword. */
  KEYWORDS_AS_NAMES,
  LAMBDAS,
  /** {@code (a AS x, b)} and {@code struct(a AS x)}. */
  NAMED_FIELDS,
  /** {@code * EXCEPT (a)}. */
  STAR_EXCEPT,
  /** {@code array<int>}, {@code map<int, int>} and {@code struct<a: int>}. */
  ANGLE_TYPES,
  /** {@code int[]} and {@code a[1:2]}. */
  ARRAY_BRACKETS,
  /** A name before a string is its type: {@code jsonb '{}'}. */
  ANY_TYPED_LITERAL,
  /** {@code INTERVAL 1 DAY 2 HOURS}. */
  MULTI_UNIT_INTERVALS,
  /** {@code timestampadd(DAY, 1, t)}. */
  UNIT_ARGUMENTS,
  /** {@code VALUES 1, 2 AS t(a)}, as a query or in FROM. */
  BARE_VALUES,
  /** {@code SELECT FROM t}. */
  EMPTY_SELECT_LIST,
  /** A JOIN with no ON; SEMI and ANTI joins; a comma binds as tightly as JOIN. */
  LOOSE_JOINS,
  /** LATERAL VIEW, {@code AS (k, v)}, SORT BY and its kin, WITH ROLLUP, and FROM before SELECT. */
  HIVE_CLAUSES,
  /** {@code t VERSION AS OF 1} and {@code t WITH (options)}. */
  TABLE_OPTIONS,
  /** {@code :name} is a parameter, and {@code v:a.b[0]} a path into a variant. */
  COLONS,
  /** RETURNING, ON CONFLICT, UPDATE FROM, DELETE USING, writes in WITH, and SELECT INTO. */
  WRITE_CLAUSES,
  /** DISTINCT ON, FOR UPDATE, WITH TIES, frames of GROUPS, and any value as a LIMIT. */
  ROW_CLAUSES,
  /**
   * Any function in FROM, with ORDINALITY or a list of typed columns; ROWS FROM; {@code (f(x)).*}.
   */
  FUNCTIONS_IN_FROM,
  PIVOTS,
  PIPES,
  /** {@code IDENTIFIER('t')}. */
  IDENTIFIER_CLAUSE
}
