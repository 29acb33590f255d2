package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.ARRAY;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.BOTH;
import static dev.aragonite.dialect.parser.TokenKind.CAST;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.ESCAPE;
import static dev.aragonite.dialect.parser.TokenKind.EXISTS;
import static dev.aragonite.dialect.parser.TokenKind.EXTRACT;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.IN;
import static dev.aragonite.dialect.parser.TokenKind.LEADING;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.OVERLAY;
import static dev.aragonite.dialect.parser.TokenKind.PLACING;
import static dev.aragonite.dialect.parser.TokenKind.POSITION;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.ROW;
import static dev.aragonite.dialect.parser.TokenKind.SIMILAR;
import static dev.aragonite.dialect.parser.TokenKind.SUBSTR;
import static dev.aragonite.dialect.parser.TokenKind.SUBSTRING;
import static dev.aragonite.dialect.parser.TokenKind.TRAILING;
import static dev.aragonite.dialect.parser.TokenKind.TRIM;
import static dev.aragonite.dialect.parser.TokenKind.TRY_CAST;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.fun.SqlTrimFunction;
import org.jspecify.annotations.Nullable;

/** Calls that have keywords, a type or a query among their arguments. */
final class SpecialCalls {
  private static final Set<String> ADDS = Set.of("TIMESTAMPADD", "DATEADD", "DATE_ADD");
  private static final Set<String> DIFFERENCES =
      Set.of("TIMESTAMPDIFF", "DATEDIFF", "DATE_DIFF", "TIMEDIFF");
  private static final Set<String> UNITS =
      Set.of(
          "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "DAY",
          "DAYOFYEAR",
          "HOUR",
          "MINUTE",
          "SECOND",
          "MILLISECOND",
          "MICROSECOND");

  private static final Set<String> XML =
      Set.of("XMLELEMENT", "XMLATTRIBUTES", "XMLFOREST", "XMLPARSE", "XMLPI", "XMLSERIALIZE");

  private SpecialCalls() {}

  /** At a token and a parenthesis. Takes nothing and gives null if the call is an ordinary one. */
  static @Nullable SqlNode call(Parser p) {
    Token start = p.token();
    return switch (start.kind()) {
      case CAST -> cast(p, SqlStdOperatorTable.CAST);
      case TRY_CAST -> p.has(Syntax.HIVE_CLAUSES) ? cast(p, SqlLibraryOperators.TRY_CAST) : null;
      case EXISTS -> ofQuery(p, SqlStdOperatorTable.EXISTS);
      case ARRAY ->
          p.has(Syntax.ARRAY_BRACKETS) || p.kind(2) != LEFT_PAREN
              ? ofQuery(p, SqlStdOperatorTable.ARRAY_QUERY)
              : null;
      case ROW -> {
        p.next();
        yield p.call(SqlStdOperatorTable.ROW, start, p.parenthesized(Expressions::expression));
      }
      case EXTRACT -> p.kind(3) == FROM ? extract(p) : null;
      case POSITION -> position(p);
      case SUBSTRING, SUBSTR -> substring(p);
      case OVERLAY -> overlay(p);
      case TRIM -> trim(p);
      case WORD ->
          p.has(Syntax.ANY_TYPED_LITERAL) && XML.contains(p.upperText(start))
              ? xml(p)
              : p.atWord("NORMALIZE") && p.has(Syntax.ANY_TYPED_LITERAL)
                  ? normalize(p)
                  : p.kind(3) == COMMA && p.has(Syntax.UNIT_ARGUMENTS) ? withUnit(p) : null;
      default -> null;
    };
  }

  private static Token open(Parser p) {
    Token start = p.token();
    p.skip(2);
    return start;
  }

  private static SqlNode close(Parser p, SqlOperator operator, Token start, SqlNode... operands) {
    p.expect(RIGHT_PAREN);
    return p.call(operator, start, operands);
  }

  /** The rest of a call that has turned out to have commas. */
  private static SqlNode plain(Parser p, Token start, SqlNode first) {
    List<SqlNode> arguments = new ArrayList<>(List.of(first));
    while (p.accept(COMMA)) {
      arguments.add(Expressions.expression(p));
    }
    return close(
        p,
        Calls.function(p.text(start).toLowerCase(Locale.ROOT), start),
        start,
        arguments.toArray(SqlNode[]::new));
  }

  private static @Nullable SqlNode ofQuery(Parser p, SqlOperator operator) {
    return p.opensQuery(1) ? p.call(operator, p.next(), Queries.parenthesized(p)) : null;
  }

  private static SqlNode cast(Parser p, SqlOperator operator) {
    Token start = open(p);
    SqlNode value = Expressions.expression(p);
    p.expect(AS);
    SqlDataTypeSpec type = DataTypes.type(p);
    p.expect(RIGHT_PAREN);
    return DataTypes.cast(p, operator, start, value, type);
  }

  /** These are only checked, so just the values among their arguments are kept. */
  private static SqlNode xml(Parser p) {
    Token start = open(p);
    List<SqlNode> values = new ArrayList<>();
    do {
      boolean tagged =
          p.kind(1) != COMMA && p.kind(1) != RIGHT_PAREN && p.kind(1) != AS && values.isEmpty();
      if (tagged && p.acceptWord("NAME")) {
        values.add(SqlLiteral.createCharString(Names.label(p).getSimple(), start.position()));
        continue;
      } else if (tagged && (p.atWord("CONTENT") || p.atWord("DOCUMENT"))) {
        p.next();
      }
      values.add(Expressions.expression(p));
      if (p.accept(AS)) {
        Names.label(p);
      }
    } while (p.accept(COMMA));
    return close(
        p,
        Calls.function(p.text(start).toLowerCase(Locale.ROOT), start),
        start,
        values.toArray(SqlNode[]::new));
  }

  private static SqlNode normalize(Parser p) {
    Token start = open(p);
    SqlNode text = Expressions.expression(p);
    String form = p.accept(COMMA) ? Names.label(p).getSimple() : "nfc";
    return close(
        p,
        Calls.function("normalize", start),
        start,
        text,
        SqlLiteral.createCharString(form, start.position()));
  }

  private static SqlNode extract(Parser p) {
    Token start = open(p);
    SqlNode unit = Intervals.unit(p);
    p.expect(FROM);
    return close(p, SqlStdOperatorTable.EXTRACT, start, unit, Expressions.expression(p));
  }

  private static SqlNode position(Parser p) {
    Token start = open(p);
    SqlNode part = Expressions.tighterThan(p, IN);
    return p.accept(IN)
        ? close(p, SqlStdOperatorTable.POSITION, start, part, Expressions.expression(p))
        : plain(p, start, part);
  }

  /** Each dialect has its own meaning for the start, so this is a call by name too. */
  private static SqlNode substring(Parser p) {
    Token start = open(p);
    SqlNode text = Expressions.expression(p);
    SqlNode from = p.accept(FROM) || p.accept(SIMILAR) ? Expressions.expression(p) : null;
    SqlNode length = p.accept(FOR) || p.accept(ESCAPE) ? Expressions.expression(p) : null;
    SqlOperator function = Calls.function("substring", start);
    if (length == null) {
      return from == null ? plain(p, start, text) : close(p, function, start, text, from);
    } else if (from == null) {
      from =
          p.accept(FROM)
              ? Expressions.expression(p)
              : SqlLiteral.createExactNumeric("1", start.position());
    }
    return close(p, function, start, text, from, length);
  }

  private static SqlNode overlay(Parser p) {
    Token start = open(p);
    SqlNode text = Expressions.expression(p);
    if (!p.accept(PLACING)) {
      return plain(p, start, text);
    }
    SqlNode part = Expressions.expression(p);
    p.expect(FROM);
    SqlNode from = Expressions.expression(p);
    return p.accept(FOR)
        ? close(p, SqlStdOperatorTable.OVERLAY, start, text, part, from, Expressions.expression(p))
        : close(p, SqlStdOperatorTable.OVERLAY, start, text, part, from);
  }

  private static SqlNode trim(Parser p) {
    Token start = open(p);
    boolean hasSide = (p.at(BOTH) || p.at(LEADING) || p.at(TRAILING)) && p.kind(1) != RIGHT_PAREN;
    SqlTrimFunction.Flag side =
        hasSide ? SqlTrimFunction.Flag.valueOf(p.next().kind().name()) : SqlTrimFunction.Flag.BOTH;
    SqlNode characters = SqlLiteral.createCharString(" ", start.position());
    boolean hasFrom = p.accept(FROM);
    SqlNode text = Expressions.expression(p);
    if (!hasFrom && p.accept(FROM)) {
      characters = text;
      text = Expressions.expression(p);
    } else if (!hasSide && p.at(COMMA)) {
      return plain(p, start, text);
    } else if (p.accept(COMMA)) {
      characters = Expressions.expression(p);
    }
    return close(
        p, SqlStdOperatorTable.TRIM, start, side.symbol(start.position()), characters, text);
  }

  /** {@code dateadd(DAY, 1, t)}; with two arguments, {@code day} is a column. */
  private static @Nullable SqlNode withUnit(Parser p) {
    String name = p.upperText(p.token());
    boolean adds = ADDS.contains(name);
    if ((!adds && !DIFFERENCES.contains(name)) || !UNITS.contains(p.upperText(p.token(2)))) {
      return null;
    }
    Token start = open(p);
    SqlIdentifier word = Names.label(p);
    p.expect(COMMA);
    SqlNode first = Expressions.expression(p);
    if (!p.accept(COMMA)) {
      return close(p, Calls.function(p.text(start), start), start, word, first);
    }
    String unit = word.getSimple().toUpperCase(Locale.ROOT).replace("DAYOFYEAR", "DAY");
    return close(
        p,
        adds ? SqlStdOperatorTable.TIMESTAMP_ADD : SqlStdOperatorTable.TIMESTAMP_DIFF,
        start,
        new SqlIntervalQualifier(TimeUnit.valueOf(unit), null, word.getParserPosition()),
        first,
        Expressions.expression(p));
  }
}
