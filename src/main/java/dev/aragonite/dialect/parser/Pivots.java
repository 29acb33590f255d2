package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.IN;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.PIVOT;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.UNPIVOT;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** PIVOT and UNPIVOT. */
final class Pivots {
  private Pivots() {}

  static SqlNode pivot(Parser p, Token start, SqlNode input) {
    p.expect(PIVOT);
    p.expect(LEFT_PAREN);
    SqlNodeList aggregates = p.list(Expressions::named);
    p.expect(FOR);
    SqlNodeList axes = names(p);
    p.expect(IN);
    SqlNodeList values = p.parenthesized(same -> value(p, axes.size()));
    p.expect(RIGHT_PAREN);
    return Relations.aliased(
        p, start, new SqlPivot(p.span(start), input, aggregates, axes, values));
  }

  private static SqlNode value(Parser p, int axes) {
    Token start = p.token();
    SqlNode value = Expressions.expression(p);
    List<SqlNode> parts =
        axes > 1 && value.getKind() == SqlKind.ROW
            ? ((SqlCall) value).getOperandList()
            : List.of(value);
    return Names.aliased(p, start, new SqlNodeList(parts, p.span(start)));
  }

  static SqlNode unpivot(Parser p, Token start, SqlNode input) {
    p.expect(UNPIVOT);
    boolean includeNulls = !p.acceptWord("EXCLUDE", "NULLS") && p.acceptWord("INCLUDE", "NULLS");
    p.expect(LEFT_PAREN);
    SqlNodeList measures = simpleNames(p);
    p.expect(FOR);
    SqlNodeList axes = simpleNames(p);
    p.expect(IN);
    SqlNodeList groups = p.parenthesized(Pivots::group);
    p.expect(RIGHT_PAREN);
    return Relations.aliased(
        p, start, new SqlUnpivot(p.span(start), input, includeNulls, measures, axes, groups));
  }

  /** Columns, and the text that stands for them, written as a name or a value. */
  private static SqlNode group(Parser p) {
    Token start = p.token();
    SqlNodeList columns = names(p);
    if (!p.accept(AS) && (p.at(COMMA) || p.at(RIGHT_PAREN))) {
      return columns;
    }
    SqlNodeList labels =
        p.at(LEFT_PAREN) ? p.parenthesized(Pivots::label) : SqlNodeList.of(label(p));
    return p.call(SqlStdOperatorTable.AS, start, columns, labels);
  }

  private static SqlNode label(Parser p) {
    SqlNode label = Primaries.withSuffixes(p);
    return label instanceof SqlIdentifier name
        ? SqlLiteral.createCharString(String.join(".", name.names), name.getParserPosition())
        : label;
  }

  private static SqlNodeList names(Parser p) {
    return p.at(LEFT_PAREN)
        ? p.parenthesized(Names::qualified)
        : SqlNodeList.of(Names.qualified(p));
  }

  private static SqlNodeList simpleNames(Parser p) {
    return p.at(LEFT_PAREN) ? Names.columns(p) : SqlNodeList.of(Names.simple(p));
  }
}
