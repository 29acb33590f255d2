package dev.aragonite.tree;

import static com.google.common.base.Preconditions.checkState;

import org.apiguardian.api.API;

/**
 * What a node is, as far as skipping work goes. Each node knows the kinds in its subtree as a bit
 * set, so a rule or a traversal passes over the subtrees that cannot interest it.
 *
 * <p>The set is one {@code long}, and the kinds up to {@link #EXTENSION} have a bit each. Those
 * after it, of which there may be any number, are <em>gates</em>: they share the other bits, so one
 * may seem present when it is not. A gate says what a rule is offered, and the rule looks for
 * itself. Make a new kind a gate unless an answer depends on {@link TreeNode#contains}.
 */
@API(status = API.Status.STABLE)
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
  GENERATOR,
  LAMBDA,
  /** A call that the analyzer types itself, and has yet to. */
  UNRESOLVED_BUILTIN,
  UNRESOLVED_GROUPING_ID,
  TIME_WINDOW,
  SUBQUERY,
  NONDETERMINISTIC,
  ERROR,
  WITH,
  SUBQUERY_ALIAS,
  /** A GROUP BY whose grouping sets have yet to be written out. */
  UNRESOLVED_GROUP_BY,
  VIRTUAL_COLUMN,
  SINGLETON_UNION,
  /** A column that was bound before, to another plan than the one that now reads it. */
  BOUND_COLUMN,
  REUSED_PLAN,
  MEASURE,
  ASOF_JOIN,
  QUALIFY,
  /** A table that takes any column name. */
  DYNAMIC_TABLE,
  /** A relation that answers to more names than those of its columns. */
  IMPLICIT_NAMES,
  /** SELECT STREAM, or a table that is a stream. */
  STREAM,
  /** A table that must not be read, or has columns that must be filtered or are rolled up. */
  GUARDED_TABLE,
  /** For the operators and expressions that a host defines. */
  EXTENSION,

  // The gates, which may share bits.
  ONE_ROW,
  TABLE_FUNCTION,
  VIEW,
  HINT,
  INSERT,
  /** An unresolved part of the conversion of a value for Java code. */
  JAVA_OBJECT,
  /** A call that may give NULL to a primitive parameter. */
  NULL_FOR_PRIMITIVE,
  /** A sort key that does not say where NULLs go. */
  DEFAULT_NULL_ORDER,
  /** An aggregate or window call with a clause to check, or that is short for another. */
  ELABORATE_AGGREGATE,
  EMPTY_AGGREGATE,
  /** ANY or ALL over a collection. */
  QUANTIFIER,
  QUALIFIED_FUNCTION,
  NAMED_ARGUMENT,
  /** Words of a call that are no keyword or built-in type, such as the name of a type. */
  OPEN_WORDS,
  ROW_PATTERN;

  private static final int FIRST_GATE = EXTENSION.ordinal() + 1;

  static {
    for (NodeKind kind : values()) {
      kind.bit = bitAt(kind.ordinal(), FIRST_GATE);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // Set once, above.
  private long bit;

  static long bitAt(int ordinal, int firstGate) {
    checkState(firstGate < Long.SIZE, "No bit is left for the gates: make more kinds gates");
    int shared = Long.SIZE - firstGate;
    return 1L << (ordinal < firstGate ? ordinal : firstGate + (ordinal - firstGate) % shared);
  }

  public long bit() {
    return bit;
  }

  /** The bit, for a test whose answer must be exact. */
  public long ownBit() {
    assert ordinal() < FIRST_GATE : this + " is a gate, and may share its bit";
    return bit;
  }

  public static long mask(NodeKind... kinds) {
    long mask = 0;
    for (NodeKind kind : kinds) {
      mask |= kind.bit();
    }
    return mask;
  }
}
