package dev.aragonite.expression;

import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * {@code CASE value WHEN ...} with the value written once: the operands are {@code value, when,
 * then, ..., else}. The parser repeats the value in each condition, which is exponential where the
 * value is itself such a CASE.
 */
public final class SwitchOperator extends SqlSpecialOperator {
  public static final SqlOperator INSTANCE = new SwitchOperator();

  private SwitchOperator() {
    super("SWITCH", SqlKind.OTHER);
  }
}
