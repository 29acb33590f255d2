package dev.aragonite.calcite.parse;

import dev.aragonite.tree.Origin;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Converts between Calcite's positions and ours. */
public final class Positions {
  private Positions() {}

  public static SqlParserPos of(Origin at) {
    return new SqlParserPos(at.line(), at.column(), at.endLine(), at.endColumn());
  }

  public static Origin origin(SqlParserPos at, Origin.@Nullable ViewText view) {
    return new Origin(
        at.getLineNum(), at.getColumnNum(), at.getEndLineNum(), at.getEndColumnNum(), view);
  }
}
