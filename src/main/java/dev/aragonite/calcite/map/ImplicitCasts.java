package dev.aragonite.calcite.map;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Tells the casts that the analyzer added from those that the user wrote, for a database, which
 * must not be sent a cast that cuts a value unasked. Calcite's nodes have no place for that, so the
 * mark is a position that no text has. A cast that loses its mark is still computed as it says.
 */
public final class ImplicitCasts {
  private static final SqlParserPos MARK = new SqlParserPos(0, 0);

  /** A table from whose first use on a statement's casts are marked, and not folded in literals. */
  public interface Wanted {}

  private ImplicitCasts() {}

  /** Calcite turns casts of intervals and of truth values into other calls. */
  static boolean canMark(RelDataType type) {
    return !SqlTypeUtil.isInterval(type) && !SqlTypeUtil.isBoolean(type) && !type.isStruct();
  }

  static RexNode marked(RexNode value, RelDataType type, RexBuilder builder) {
    return builder.makeAbstractCast(MARK, type, value, false);
  }

  public static boolean isImplicit(RexNode node) {
    return node instanceof RexCall call && call.getParserPosition() == MARK;
  }

  /** The expression below any marked casts. */
  public static RexNode strip(RexNode node) {
    return isImplicit(node) ? strip(((RexCall) node).getOperands().get(0)) : node;
  }
}
