package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.HINT_END;
import static dev.aragonite.dialect.parser.TokenKind.HINT_START;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlHint.HintOptionFormat;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** The hints of a SELECT. */
final class Hints {
  private Hints() {}

  static @Nullable SqlNodeList hints(Parser p) {
    if (!p.at(HINT_START)) {
      return null;
    }
    Token start = p.token();
    List<SqlNode> hints = new ArrayList<>();
    while (p.accept(HINT_START)) {
      while (!p.accept(HINT_END)) {
        hints.add(hint(p));
        p.accept(COMMA);
      }
    }
    return SqlNodeList.of(p.span(start), hints);
  }

  private static SqlNode hint(Parser p) {
    Token start = p.token();
    SqlIdentifier name = Names.label(p);
    List<SqlNode> options = new ArrayList<>();
    HintOptionFormat format = HintOptionFormat.EMPTY;
    if (!p.accept(LEFT_PAREN, RIGHT_PAREN) && p.accept(LEFT_PAREN)) {
      boolean pairs = p.kind(1) == EQUALS;
      format = pairs ? HintOptionFormat.KV_LIST : HintOptionFormat.ID_LIST;
      do {
        options.add(option(p));
        if (pairs) {
          p.expect(EQUALS);
          SqlIdentifier value = option(p);
          options.add(SqlLiteral.createCharString(value.getSimple(), value.getParserPosition()));
        }
      } while (p.accept(COMMA));
      p.expect(RIGHT_PAREN);
    }
    return new SqlHint(p.span(start), name, SqlNodeList.of(p.span(start), options), format);
  }

  /** Calcite's hints cannot mix names with numbers, but give both as text; so all are names. */
  private static SqlIdentifier option(Parser p) {
    Token start = p.token();
    SqlNode value = Primaries.withSuffixes(p);
    String text =
        value instanceof SqlIdentifier name
            ? String.join(".", name.names)
            : value instanceof SqlCharStringLiteral string
                ? string.getValueAs(String.class)
                : p.textFrom(start);
    return new SqlIdentifier(text, p.span(start));
  }
}
