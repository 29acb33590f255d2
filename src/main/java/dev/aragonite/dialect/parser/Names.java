package dev.aragonite.dialect.parser;

import static dev.aragonite.diagnostic.ErrorClass.PARSE_ERROR;
import static dev.aragonite.dialect.parser.TokenKind.AS;
import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_BAR;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.EXCEPT;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.IDENTIFIER;
import static dev.aragonite.dialect.parser.TokenKind.INTERSECT;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.MINUS;
import static dev.aragonite.dialect.parser.TokenKind.QUOTED_NAME;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STAR;
import static dev.aragonite.dialect.parser.TokenKind.UNION;
import static dev.aragonite.dialect.parser.TokenKind.WORD;

import com.google.common.collect.ImmutableList;
import dev.aragonite.diagnostic.AnalysisException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Names and aliases, and which keywords may be one. */
public final class Names {
  /** No keyword of a clause is followed by one of these. */
  private static final Set<TokenKind> AFTER_NAME =
      EnumSet.of(COMMA, RIGHT_PAREN, DOT, EQUALS, FROM, AS);

  private static final Set<TokenKind> BEFORE_QUERY = EnumSet.of(UNION, INTERSECT, EXCEPT, MINUS);

  private Names() {}

  /** Whether a name is next, where a keyword could be too. */
  public static boolean atName(Parser p) {
    TokenKind kind = p.kind();
    return kind == WORD
        || kind == QUOTED_NAME
        || (kind.isWord() && (!p.dialect.reserved.contains(kind) || cannotBeKeyword(p)));
  }

  static boolean cannotBeKeyword(Parser p) {
    return p.has(Syntax.KEYWORDS_AS_NAMES)
        && AFTER_NAME.contains(p.kind(1))
        && !(p.kind(1) == FROM && BEFORE_QUERY.contains(p.kind()));
  }

  public static boolean isWordOrQuoted(TokenKind kind) {
    return kind.isWord() || kind == QUOTED_NAME;
  }

  /** A name of one part, where nothing else could stand. */
  public static SqlIdentifier simple(Parser p) {
    requireName(p);
    return label(p);
  }

  private static void requireName(Parser p) {
    if (p.dialect.reserved.contains(p.kind()) && !p.has(Syntax.KEYWORDS_AS_NAMES)) {
      throw p.expected("a name. This is a keyword: quote it if it is meant as one");
    }
  }

  /** A name of one part where even a reserved word is one, as after AS. */
  public static SqlIdentifier label(Parser p) {
    if (atClause(p)) {
      Token start = p.token();
      SqlIdentifier name = clause(p);
      if (!name.isSimple()) {
        throw p.error(PARSE_ERROR, start, "This name must have one part");
      }
      return name;
    }
    SqlParserPos position = position(p.token());
    boolean quoted = p.at(QUOTED_NAME);
    String name = part(p);
    return quoted
        ? new SqlIdentifier(ImmutableList.of(name), null, position, ImmutableList.of(position))
        : new SqlIdentifier(name, position);
  }

  /** A name with any number of dots. */
  public static SqlIdentifier qualified(Parser p) {
    requireName(p);
    return dotted(p, false);
  }

  /** A name whose first word has been checked, and which may end in {@code .*}. */
  public static SqlIdentifier dotted(Parser p, boolean allowStar) {
    if (p.kind(1) != DOT && !p.at(IDENTIFIER)) {
      return label(p);
    }
    Token start = p.token();
    ImmutableList.Builder<String> names = ImmutableList.builder();
    ImmutableList.Builder<SqlParserPos> positions = ImmutableList.builder();
    do {
      if (atClause(p)) {
        for (String name : clause(p).names) {
          names.add(name);
          positions.add(p.span(start).withQuoting(true));
        }
        continue;
      }
      positions.add(position(p.token()));
      if (allowStar && p.accept(STAR)) {
        names.add("");
        break;
      }
      names.add(part(p));
    } while (p.accept(DOT));
    return new SqlIdentifier(names.build(), null, p.span(start), positions.build());
  }

  private static boolean atClause(Parser p) {
    return p.at(IDENTIFIER, LEFT_PAREN) && p.has(Syntax.IDENTIFIER_CLAUSE);
  }

  /** {@code IDENTIFIER('s.' || 't')}: the name is in constant strings. */
  private static SqlIdentifier clause(Parser p) {
    Token start = p.token();
    p.skip(2);
    StringBuilder text = new StringBuilder();
    do {
      text.append(Strings.string(p));
    } while (p.accept(DOUBLE_BAR));
    p.expect(RIGHT_PAREN);
    try {
      SqlIdentifier name =
          Parser.run(
              text.toString(),
              p.dialect,
              p.dialect.quoting,
              p.unquotedCasing,
              p.quotedCasing,
              Names::qualified);
      return new SqlIdentifier(name.names, p.span(start));
    } catch (AnalysisException e) {
      throw p.error(PARSE_ERROR, start, "The text of IDENTIFIER is not a name");
    }
  }

  private static SqlParserPos position(Token token) {
    return token.position().withQuoting(token.kind() == QUOTED_NAME);
  }

  private static String part(Parser p) {
    if (p.kind().isWord()) {
      return cased(p.text(p.next()), p.unquotedCasing);
    } else if (!p.at(QUOTED_NAME)) {
      throw p.expected("a name");
    }
    Token token = p.next();
    String name = Strings.value(p, token);
    // To Calcite an empty name is a star.
    if (name.isEmpty()) {
      throw p.error(PARSE_ERROR, token, "A name cannot be empty");
    }
    return cased(name, p.quotedCasing);
  }

  private static String cased(String name, Casing casing) {
    return switch (casing) {
      case UNCHANGED -> name;
      case TO_LOWER -> name.toLowerCase(Locale.ROOT);
      case TO_UPPER -> name.toUpperCase(Locale.ROOT);
    };
  }

  /** {@code (a, b)}. */
  public static SqlNodeList columns(Parser p) {
    return p.parenthesized(Names::simple);
  }

  /** {@code [AS] name}, if it is there. */
  public static @Nullable SqlIdentifier alias(Parser p) {
    return p.accept(AS) || atBareAlias(p) ? label(p) : null;
  }

  public static boolean atBareAlias(Parser p) {
    return atName(p) && (!p.dialect.clauseWords.contains(p.kind()) || cannotBeKeyword(p));
  }

  /** A value under the alias that follows it, if one does. */
  public static SqlNode aliased(Parser p, Token start, SqlNode value) {
    SqlIdentifier alias = alias(p);
    return alias == null ? value : p.call(SqlStdOperatorTable.AS, start, value, alias);
  }
}
