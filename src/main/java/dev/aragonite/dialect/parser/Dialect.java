package dev.aragonite.dialect.parser;

import dev.aragonite.calcite.parse.DirectParser;
import java.io.Reader;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlAbstractParserImpl;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A dialect of SQL, as data, and the factory of its parser. To Calcite's {@code parserFactory}
 * property it is, for one, {@code dev.aragonite.dialect.parser.Dialects#SPARK}.
 */
public final class Dialect implements DirectParser {
  /**
   * A built-in type, with the precision and scale that it has when none is written, or -1. ANY is a
   * type that Calcite lacks, known by the label.
   */
  record Type(SqlTypeName name, int precision, int scale, String label) {}

  final Quoting quoting;
  final Casing unquotedCasing;
  final Operators operators;

  /** Not names, unless quoted. */
  final Set<TokenKind> reserved;

  /** Names, but not aliases without AS, as they carry a query on. */
  final Set<TokenKind> clauseWords;

  /** By their names in upper case, with one space between words. */
  final Map<String, Type> types;

  private final Set<Syntax> syntax;

  Dialect(
      Quoting quoting,
      Casing unquotedCasing,
      Set<Syntax> syntax,
      Set<TokenKind> reserved,
      Set<TokenKind> clauseWords,
      Operators operators,
      Map<String, Type> types) {
    this.quoting = quoting;
    this.unquotedCasing = unquotedCasing;
    this.syntax = syntax;
    this.reserved = reserved;
    this.clauseWords = clauseWords;
    this.operators = operators;
    this.types = types;
  }

  public boolean has(Syntax wanted) {
    return syntax.contains(wanted);
  }

  /** A configuration for Calcite's {@code SqlParser} with this dialect's own quotes and case. */
  public SqlParser.Config config() {
    return SqlParser.config()
        .withParserFactory(this)
        .withQuoting(quoting)
        .withUnquotedCasing(unquotedCasing);
  }

  /** Parses one statement with the dialect's own quotes and case, or throws AnalysisException. */
  public SqlNode parse(String sql) {
    return Parser.run(sql, this, quoting, unquotedCasing, Casing.UNCHANGED, Statements::only);
  }

  @Override
  public SqlNode parse(String sql, SqlParser.Config config) {
    return Parser.run(
        sql,
        this,
        config.quoting(),
        config.unquotedCasing(),
        config.quotedCasing(),
        Statements::only);
  }

  /** Parses a type, such as {@code array<int>}, or throws AnalysisException. */
  public SqlDataTypeSpec parseType(String type) {
    return Parser.run(type, this, quoting, unquotedCasing, Casing.UNCHANGED, DataTypes::type);
  }

  public Lexer lexer(String text) {
    return new Lexer(text, this, quoting);
  }

  @Override
  public SqlAbstractParserImpl getParser(Reader text) {
    return new CalciteAdapter(this, text);
  }
}
