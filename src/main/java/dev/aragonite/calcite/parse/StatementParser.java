package dev.aragonite.calcite.parse;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.Diagnostic;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserImplFactory;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Calcite's parser for one statement. It accepts a byte-order mark and a last semicolon, and every
 * failure is an {@link AnalysisException}. Immutable and thread-safe.
 */
public final class StatementParser {
  /** Longer text may take seconds, so it is parsed where the wait can be cancelled. */
  private static final int LONG_STATEMENT = 20_000;

  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final SqlParser.Config config;

  public StatementParser(SqlParser.Config config) {
    this.config = config;
  }

  /** The parser that a Calcite connection with these properties uses. */
  public static StatementParser of(CalciteConnectionConfig connection) {
    SqlParser.Config defaults = SqlParser.config();
    return new StatementParser(
        defaults
            .withParserFactory(
                connection.parserFactory(SqlParserImplFactory.class, defaults.parserFactory()))
            .withConformance(connection.conformance())
            .withQuoting(connection.quoting())
            .withQuotedCasing(connection.quotedCasing())
            .withUnquotedCasing(connection.unquotedCasing())
            .withCaseSensitive(connection.caseSensitive()));
  }

  public SqlParser.Config config() {
    return config;
  }

  public SqlNode parse(String sql) {
    return parse(sql, () -> false);
  }

  /** Parses a statement, giving up on a long one as soon as {@code cancelled} is true. */
  public SqlNode parse(String sql, BooleanSupplier cancelled) {
    if (config.parserFactory() instanceof DirectParser parser) {
      return parser.parse(sql, config);
    }
    String text = withoutByteOrderMark(sql);
    String grouped = TextLimits.prepare(text, config);
    SqlNode statement = text.length() < LONG_STATEMENT ? parseUnlessTooDeep(grouped, text) : null;
    return statement != null ? statement : parseOnDeepStack(grouped, text, cancelled);
  }

  /** Parses a view's definition; an error is placed in the view. */
  public SqlNode parseView(Origin.ViewText view) {
    try {
      return parse(view.sql());
    } catch (AnalysisException e) {
      Diagnostic error = e.diagnostics().get(0);
      throw error.withOrigin(Positions.origin(Positions.of(error.origin()), view)).toException();
    }
  }

  /** The text of a valid statement, less what only this parser accepts around it. */
  public String bareText(String sql) {
    String text = withoutByteOrderMark(sql);
    if (text.contains(";")) {
      try {
        SqlParser.create(text, config).parseStmt();
      } catch (SqlParseException e) {
        SqlParserPos semicolon = e.getPos();
        return semicolon == null
            ? text
            : text.substring(
                0, new LineIndex(text).offset(semicolon.getLineNum(), semicolon.getColumnNum()));
      }
    }
    return text;
  }

  private static String withoutByteOrderMark(String sql) {
    return sql.startsWith(BYTE_ORDER_MARK) ? sql.substring(1) : sql;
  }

  /** The statement, or null if this thread's stack is too small for it. */
  private @Nullable SqlNode parseUnlessTooDeep(String grouped, String text) {
    try {
      return only(SqlParser.create(grouped, config).parseStmtList());
    } catch (StackOverflowError e) {
      return null;
    } catch (SqlParseException e) {
      if (e.getCause() instanceof StackOverflowError) {
        return null;
      }
      throw SyntaxErrors.describe(e, text).toException();
    }
  }

  /** Calcite's parser recurses once for each operator of a chain, and deeply for each bracket. */
  private SqlNode parseOnDeepStack(String grouped, String text, BooleanSupplier cancelled) {
    return DeepStack.runOnNewThread(
            () -> Optional.ofNullable(parseUnlessTooDeep(grouped, text)), cancelled)
        .orElseThrow(() -> TextLimits.tooDeep(Origin.NONE));
  }

  private static SqlNode only(SqlNodeList statements) {
    if (statements.isEmpty()) {
      throw ErrorClass.PARSE_ERROR
          .at(new Origin(1, 1, 1, 1), "The statement is empty")
          .toException();
    }
    if (statements.size() > 1) {
      throw ErrorClass.PARSE_ERROR
          .at(
              SyntaxErrors.originOf(statements.get(1).getParserPosition()),
              "A second statement begins")
          .withHelp("Send one statement at a time")
          .toException();
    }
    return statements.get(0);
  }
}
