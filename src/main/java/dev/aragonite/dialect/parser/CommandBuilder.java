package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DASH;
import static dev.aragonite.dialect.parser.TokenKind.DOUBLE_COLON;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.UNCLOSED;

import com.google.common.primitives.Longs;
import dev.aragonite.calcite.parse.Positions;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Conventions;
import dev.aragonite.plan.command.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Gathers the operands of one command, and reads what many commands have in common. */
final class CommandBuilder {
  private static final Pattern WORD_PATTERN = Pattern.compile("[\\p{L}\\p{N}_]+");
  private static final Conventions SCHEMAS = new Conventions("public", null, true);
  private static final Conventions METASTORE = new Conventions("default", "spark_catalog", false);

  final Parser parser;
  private final Token start;
  private final SqlCommand.Operands operands =
      new SqlCommand.Operands(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

  CommandBuilder(Parser parser, Token start) {
    this.parser = parser;
    this.start = start;
  }

  SqlCommand build(Action action) {
    // A statement that is passed over may hold a password.
    boolean isShown = !(action instanceof Action.Nothing || action instanceof Action.Setting);
    return new SqlCommand(
        parser.span(start),
        isShown ? parser.textFrom(start) : parser.text(start),
        action,
        conventions(parser.dialect),
        operands);
  }

  static Conventions conventions(Dialect dialect) {
    return dialect.has(Syntax.HIVE_CLAUSES) ? METASTORE : SCHEMAS;
  }

  int type(SqlDataTypeSpec type) {
    operands.types().add(nullOf(type));
    return operands.types().size() - 1;
  }

  SqlNode nullOf(SqlDataTypeSpec type) {
    SqlParserPos position = type.getParserPosition();
    return DataTypes.cast(
            parser, SqlStdOperatorTable.CAST, start, SqlLiteral.createNull(position), type)
        .clone(position);
  }

  int formula(SqlNode formula) {
    operands.formulas().add(formula);
    return operands.formulas().size() - 1;
  }

  void add(SqlCommand.Part part) {
    operands.parts().add(part);
  }

  void add(SqlNode statement) {
    add(new SqlCommand.Plain(statement));
  }

  ObjectName name() {
    return name(Names.qualified(parser));
  }

  static ObjectName name(SqlNode name) {
    return new ObjectName(
        Positions.origin(name.getParserPosition(), null), ((SqlIdentifier) name).names);
  }

  static List<ObjectName> names(List<SqlNode> names) {
    return names.stream().map(CommandBuilder::name).toList();
  }

  /** Takes a string that holds a name, as {@code 'public.ids'::regclass}. */
  ObjectName nameInString() {
    Token string = parser.token();
    String text = Strings.string(parser);
    while (parser.accept(DOUBLE_COLON)) {
      DataTypes.type(parser);
    }
    try {
      return new ObjectName(string.origin(), reread(text, Names::qualified).names);
    } catch (AnalysisException e) {
      throw parser.error(ErrorClass.PARSE_ERROR, string, "This string is not a name");
    }
  }

  <T> T reread(String text, Function<Parser, T> grammar) {
    return Parser.run(
        text,
        parser.dialect,
        parser.dialect.quoting,
        parser.unquotedCasing,
        parser.quotedCasing,
        grammar);
  }

  /** Takes the first of the phrases that is next, and gives it. */
  @Nullable String acceptAny(String... phrases) {
    for (String phrase : phrases) {
      if (parser.acceptWord(phrase.split(" ", -1))) {
        return phrase;
      }
    }
    return null;
  }

  boolean accepts(String... phrases) {
    return acceptAny(phrases) != null;
  }

  boolean cascade() {
    return "CASCADE".equals(acceptAny("CASCADE", "RESTRICT"));
  }

  long wholeNumber() {
    String sign = parser.accept(DASH) ? "-" : "";
    Long value = Longs.tryParse(sign + parser.text(parser.token()));
    if (value == null) {
      throw parser.expected("a whole number");
    }
    parser.next();
    return value;
  }

  /** Passes over one token, or all that is in parentheses. */
  void skipTerm() {
    boolean isGroup = parser.at(LEFT_PAREN);
    if (parser.at(UNCLOSED) || parser.atEndOfStatement()) {
      throw parser.expected("more");
    }
    parser.skip(isGroup ? Math.max(1, parser.afterParentheses(0)) : 1);
    if (isGroup && parser.previous().kind() != RIGHT_PAREN) {
      throw parser.expected("')'");
    }
  }

  void skipParentheses() {
    if (parser.at(LEFT_PAREN)) {
      skipTerm();
    }
  }

  boolean atEndOfItem() {
    return parser.at(COMMA) || parser.at(RIGHT_PAREN) || parser.atEndOfStatement();
  }

  /** Passes over the rest of an item of a list. */
  void skipItem() {
    while (!atEndOfItem()) {
      skipTerm();
    }
  }

  Action passOver() {
    while (!parser.atEndOfStatement()) {
      skipTerm();
    }
    return new Action.Nothing();
  }

  /** Passes over the rest, and gives the words of the whole statement. */
  Set<String> words() {
    passOver();
    return wordsOf(parser.textFrom(start));
  }

  static Set<String> wordsOf(String text) {
    return WORD_PATTERN
        .matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toUnmodifiableSet());
  }
}
