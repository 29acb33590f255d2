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
    return new Parsed(at, view);
  }

  /** Reading each position would be a twentieth of a conversion, as they are not in the cache. */
  private static final class Parsed extends Origin {
    private final SqlParserPos at;

    Parsed(SqlParserPos at, Origin.@Nullable ViewText view) {
      super(view);
      this.at = at;
    }

    @Override
    protected Span span() {
      return new Span(at.getLineNum(), at.getColumnNum(), at.getEndLineNum(), at.getEndColumnNum());
    }
  }
}
