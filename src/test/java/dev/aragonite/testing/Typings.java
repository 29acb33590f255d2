package dev.aragonite.testing;

import dev.aragonite.calcite.map.ExpressionEvaluator;
import dev.aragonite.calcite.typing.CalciteTyping;
import dev.aragonite.calcite.typing.TypingMemo;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.StandardConvertletTable;

/** Typing on its own, without a query around the calls. */
public final class Typings {
  private Typings() {}

  public static CalciteTyping standard() {
    return new CalciteTyping(
        new TypingMemo(),
        Fixtures.catalog(Fixtures.schema()),
        SqlStdOperatorTable.instance(),
        Fixtures.VALIDATOR,
        StandardConvertletTable.INSTANCE,
        Fixtures.TYPES,
        ExpressionEvaluator::new);
  }
}
