package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ANALYZE;
import static dev.aragonite.dialect.parser.TokenKind.EXPLAIN;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;

import java.util.List;
import org.apache.calcite.sql.SqlExplain;
import org.apache.calcite.sql.SqlExplainFormat;
import org.apache.calcite.sql.SqlExplainLevel;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** EXPLAIN, in Calcite's form and in the dialects'. */
final class Explains {
  private static final List<String> IGNORED_MODES =
      List.of("EXTENDED", "FORMATTED", "COST", "CODEGEN", "VERBOSE");

  private Explains() {}

  static SqlNode explain(Parser p) {
    Token start = p.expect(EXPLAIN);
    SqlExplainLevel level = SqlExplainLevel.EXPPLAN_ATTRIBUTES;
    SqlExplain.Depth depth = SqlExplain.Depth.PHYSICAL;
    SqlExplainFormat format = SqlExplainFormat.TEXT;
    if (p.acceptWord("PLAN")) {
      if (p.acceptWord("EXCLUDING", "ATTRIBUTES")) {
        level = SqlExplainLevel.NO_ATTRIBUTES;
      } else if (!p.acceptWord("INCLUDING", "ATTRIBUTES")
          && p.acceptWord("INCLUDING", "ALL", "ATTRIBUTES")) {
        level = SqlExplainLevel.ALL_ATTRIBUTES;
      }
      if (p.acceptWord("WITH", "TYPE")) {
        depth = SqlExplain.Depth.TYPE;
      } else if (!p.acceptWord("WITH", "IMPLEMENTATION")
          && p.acceptWord("WITHOUT", "IMPLEMENTATION")) {
        depth = SqlExplain.Depth.LOGICAL;
      }
      for (SqlExplainFormat known : SqlExplainFormat.values()) {
        format = p.acceptWord("AS", known.name()) ? known : format;
      }
      p.expect(FOR);
    } else if (p.acceptWord("LOGICAL")) {
      depth = SqlExplain.Depth.LOGICAL;
    } else if (p.has(Syntax.ROW_CLAUSES)) {
      // The options shape a report that is not ours. Nothing is run, even with ANALYZE.
      p.skip(p.at(LEFT_PAREN) && !p.opensQuery(0) ? p.afterParentheses(0) : 0);
      p.accept(ANALYZE);
      p.acceptWord("VERBOSE");
    } else if (IGNORED_MODES.stream().anyMatch(p::atWord)) {
      p.next();
    }
    if (p.at(EXPLAIN)) {
      throw p.expected("a statement to explain");
    }
    SqlNode statement = Statements.statement(p);
    SqlParserPos span = p.span(start);
    return new SqlExplain(
        span, statement, level.symbol(span), depth.symbol(span), format.symbol(span), p.parameters);
  }
}
