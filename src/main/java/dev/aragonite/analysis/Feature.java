package dev.aragonite.analysis;

import org.apiguardian.api.API;

/** A way in which a profile departs from Calcite's SQL, which has none of these. */
@API(status = API.Status.STABLE)
public enum Feature {
  /**
   * Functions, operators, casts and common types are the dialect's, even where Calcite has them.
   */
  OWN_MEANINGS,

  /** A select item may use the aliases to its left, whatever the conformance says. */
  LATERAL_COLUMN_ALIASES,
  /** A relation's columns may share a name. */
  REPEATED_COLUMN_NAMES,
  /** A column comes before a function without parentheses, such as {@code user}. */
  COLUMNS_BEFORE_FUNCTIONS,
  /** A column that is selected twice is not ambiguous. */
  COPIES_ARE_ONE_COLUMN,
  /** In {@code a.b}, {@code a} is never a column: a field is {@code (a).b}. */
  DOTS_FOLLOW_RELATIONS,
  /** {@code t.c} may mean an outer query's {@code t} if the nearest one has no such column. */
  OUTER_RELATIONS_NOT_HIDDEN,
  /** A plan made without text may use the columns and qualifiers of its earlier steps. */
  BUILT_PLANS_SEE_EARLIER_STEPS,
  /** The alias of VALUES or a generator with one column does not rename that column. */
  ALIAS_KEEPS_SINGLE_COLUMN_NAME,
  VALUES_COLUMNS_FROM_COL1,
  VALUES_COLUMNS_FROM_COLUMN1,
  /** A list of column names may stop before the relation's last column. */
  FEWER_COLUMN_ALIASES,
  /** A table's other columns are known in a group that has its primary key. */
  GROUPING_BY_PRIMARY_KEY,
  /** HAVING does not see select items, whatever the conformance says. */
  NO_ALIASES_IN_HAVING,
  /** In ORDER BY only a bare name may mean a select item. */
  ORDER_EXPRESSIONS_READ_THE_INPUT,
  /** A ranking function needs no order, and disregards any frame. */
  RANKING_IN_ANY_WINDOW,
  /** A generator may be part of a select item. */
  NESTED_GENERATORS,
  FIELD_OF_NULL_IS_NULL,
  UNIQUE_CTE_NAMES,
  /** An INSERT with no list of columns gives a value to each, whatever the conformance says. */
  INSERT_FILLS_ALL_COLUMNS,
  /** A view with any condition can be written. That only picks the rows, and gives no values. */
  VIEW_CONDITIONS_ONLY_FILTER,
  STAR_IN_ANY_CALL,
  /** {@code t.*} starts with the keys of a USING join, as {@code *} does. */
  USING_KEYS_FIRST_IN_ANY_STAR,
  /** Semi and anti joins and the rest need no leave from the conformance. */
  ALL_JOIN_FORMS,
  /** A name that one side of a NATURAL join has twice means the first, and is not ambiguous. */
  NATURAL_JOIN_ON_FIRST_OF_A_NAME,

  /** ORDER BY ALL and GROUP BY ALL. */
  ORDER_BY_ALL,
  /**
   * In ORDER BY and HAVING, a name that is ambiguous or lacks a field is tried in the next place.
   */
  NAMES_FALL_BACK,
  NEGATIVE_ORDINALS_REFUSED,
  /** LIMIT and OFFSET take no other type of number. */
  ROW_COUNTS_ARE_INT,
  /** {@code 1 + a} is the grouping key {@code a + 1}. */
  COMMUTED_GROUPING_KEYS,

  PIVOT_NAMES_FROM_VALUES,
  PIVOT_OF_EXPRESSIONS,
  PIVOT_MATCHES_NULL,
  EMPTY_PIVOT_CELL_IS_NULL,

  /** A ranking function may be written with the frame that it has anyway. */
  RANKING_TAKES_ITS_OWN_FRAME,
  /** {@code OVER (w)} is {@code OVER w}, so {@code w} may have a frame. */
  BRACKETED_WINDOW_NAMES,
  DATE_RANGE_IN_DAYS,
  /** The offset of a RANGE over floating-point numbers is cast to their type. */
  RANGE_OFFSET_TAKES_KEY_TYPE,
  /** QUALIFY need not read a window function, if the select list has one. */
  QUALIFY_BESIDE_ANY_WINDOW,
  /** Each random call draws from a stream of its own. */
  RANDOM_STREAMS
}
