package dev.aragonite.dialect.parser;

import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.tree.Origin;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.function.Function;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.util.SourceStringReader;
import org.jspecify.annotations.Nullable;

/** The parser as Calcite's {@code SqlParser} calls it. */
final class CalciteAdapter extends SqlAbstractParserImpl {
  private final Dialect dialect;
  private Reader reader;
  private Quoting quoting;
  private Casing unquotedCasing;
  private Casing quotedCasing = Casing.UNCHANGED;

  CalciteAdapter(Dialect dialect, Reader reader) {
    this.dialect = dialect;
    this.reader = reader;
    this.quoting = dialect.quoting;
    this.unquotedCasing = dialect.unquotedCasing;
  }

  private <T> T parse(Function<Parser, T> grammar) throws IOException {
    String text;
    if (reader instanceof SourceStringReader source) {
      text = source.getSourceString();
    } else {
      StringWriter all = new StringWriter();
      reader.transferTo(all);
      text = all.toString();
    }
    setOriginalSql(text);
    return Parser.run(text, dialect, quoting, unquotedCasing, quotedCasing, grammar);
  }

  @Override
  public SqlNode parseSqlExpressionEof() throws IOException {
    return parse(Expressions::expression);
  }

  @Override
  public SqlNode parseSqlStmtEof() throws IOException {
    return parse(Statements::only);
  }

  @Override
  public SqlNodeList parseSqlStmtList() throws IOException {
    return parse(Statements::all);
  }

  @Override
  public SqlNode parseArray() throws SqlParseException {
    try {
      return parseSqlExpressionEof();
    } catch (IOException | AnalysisException e) {
      throw normalizeException(e);
    }
  }

  /** The cause of a syntax error is the {@link AnalysisException} that has its diagnostic. */
  @Override
  public SqlParseException normalizeException(@Nullable Throwable failure) {
    Origin at =
        failure instanceof AnalysisException refusal
            ? refusal.diagnostics().get(0).origin()
            : Origin.NONE;
    return new SqlParseException(
        failure == null ? null : failure.getMessage(),
        new SqlParserPos(at.line(), at.column(), at.endLine(), at.endColumn()),
        null,
        null,
        failure);
  }

  /** JDBC's metadata lists the keywords of Calcite's grammar. */
  @Override
  public Metadata getMetadata() {
    return SqlParser.create("").getMetadata();
  }

  @Override
  protected SqlParserPos getPos() {
    return SqlParserPos.ZERO;
  }

  @Override
  @SuppressWarnings("checkstyle:MethodName")
  public void ReInit(Reader text) {
    reader = text;
  }

  @Override
  public void switchTo(LexicalState state) {
    quoting =
        switch (state) {
          case DEFAULT -> Quoting.BRACKET;
          case DQID -> Quoting.DOUBLE_QUOTE;
          case BTID, BQID -> Quoting.BACK_TICK;
        };
  }

  @Override
  public void setQuotedCasing(Casing casing) {
    quotedCasing = casing;
  }

  @Override
  public void setUnquotedCasing(Casing casing) {
    unquotedCasing = casing;
  }

  // The dialect decides the rest.

  @Override
  public void setTabSize(int size) {}

  @Override
  public void setIdentifierMaxLength(int length) {}

  @Override
  public void setConformance(SqlConformance conformance) {}
}
