package dev.aragonite.calcite.typing;

import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Rules out at a glance that a name is one of the standard functions without parentheses. Every
 * column's name is asked about, and hashing each would be a thirtieth of all analysis.
 */
public final class NiladicNames {
  private static final int LETTER_BITS = 5;
  private static final int LETTER_MASK = (1 << LETTER_BITS) - 1;

  /** For each sum of a first and a last letter, in either case, a bit for each length. */
  private static final long[] LENGTHS = new long[1 << LETTER_BITS];

  static {
    for (SqlOperator operator : SqlStdOperatorTable.instance().getOperatorList()) {
      SqlSyntax syntax = operator.getSyntax();
      if (syntax == SqlSyntax.FUNCTION_ID || syntax == SqlSyntax.FUNCTION_ID_CONSTANT) {
        String name = operator.getName();
        LENGTHS[slot(name)] |= 1L << name.length();
      }
    }
  }

  private NiladicNames() {}

  private static int slot(String name) {
    return (name.charAt(0) + name.charAt(name.length() - 1)) & LETTER_MASK;
  }

  public static boolean mayInclude(String name) {
    return !name.isEmpty() && (LENGTHS[slot(name)] & (1L << name.length())) != 0;
  }
}
