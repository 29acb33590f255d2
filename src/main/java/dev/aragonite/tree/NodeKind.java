package dev.aragonite.tree;

/**
 * What a node is, as far as skipping work goes. Each node knows the kinds in its subtree as a bit
 * set, so a rule or a traversal passes over the subtrees that cannot interest it.
 */
public enum NodeKind {
  /** Any expression that a rule has yet to resolve; it has one of the kinds below as well. */
  UNRESOLVED,
  UNRESOLVED_ATTRIBUTE,
  UNRESOLVED_ALIAS,
  UNRESOLVED_CALL,
  UNRESOLVED_FIELD,
  UNRESOLVED_ORDINAL,
  UNRESOLVED_SUBQUERY,
  UNRESOLVED_WINDOW,
  UNRESOLVED_RELATION,
  UNTYPED_PARAMETER,
  /** A condition that has a type, but not BOOLEAN. */
  MISTYPED_CONDITION,
  /** A call by a name that the parser did not know. */
  FUNCTION_NAME,
  STAR,
  ATTRIBUTE,
  OUTER_REFERENCE,
  /** An alias below the top of a named expression. */
  NESTED_ALIAS,
  ALIAS,
  PARAMETER,
  AGGREGATE_CALL,
  WINDOW_CALL,
  WINDOW_DEFINITION,
  GROUPING_CONSTRUCT,
  /** A GROUP BY whose grouping sets have yet to be written out. */
  UNRESOLVED_GROUP_BY,
  GENERATOR,
  LAMBDA,
  /** A call that the analyzer types itself, and has yet to. */
  UNRESOLVED_BUILTIN,
  UNRESOLVED_GROUPING_ID,
  TIME_WINDOW,
  TABLE_FUNCTION,
  SUBQUERY,
  NONDETERMINISTIC,
  ERROR,
  WITH,
  SUBQUERY_ALIAS,
  SINGLETON_UNION,
  VIEW,
  HINT,
  INSERT,
  VIRTUAL_COLUMN,
  /** A column that was bound before, to another plan than the one that now reads it. */
  BOUND_COLUMN,
  REUSED_PLAN,
  /** An unresolved part of the conversion of a value for Java code. */
  JAVA_OBJECT,
  /** A call that may give NULL to a primitive parameter. */
  NULL_FOR_PRIMITIVE,
  MEASURE,
  ROW_PATTERN,
  ASOF_JOIN,
  QUALIFY,
  ONE_ROW,
  /** A table that takes any column name. */
  DYNAMIC_TABLE,
  /** A relation that answers to more names than those of its columns. */
  IMPLICIT_NAMES,
  /** SELECT STREAM, or a table that is a stream. */
  STREAM,
  /** A table that must not be read, or has columns that must be filtered or are rolled up. */
  GUARDED_TABLE,
  /** For the operators and expressions that a host defines. */
  EXTENSION;

  public long bit() {
    return 1L << ordinal();
  }

  public static long mask(NodeKind... kinds) {
    long mask = 0;
    for (NodeKind kind : kinds) {
      mask |= kind.bit();
    }
    return mask;
  }
}
