package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COMMA;
import static dev.aragonite.dialect.parser.TokenKind.DEFAULT;
import static dev.aragonite.dialect.parser.TokenKind.DOT;
import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.EQUALS;
import static dev.aragonite.dialect.parser.TokenKind.FALSE;
import static dev.aragonite.dialect.parser.TokenKind.INTERVAL;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.NUMBER;
import static dev.aragonite.dialect.parser.TokenKind.RIGHT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.SELECT;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.TO;
import static dev.aragonite.dialect.parser.TokenKind.TRUE;

import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** SET, RESET and USE, and the calls with which a dump does the same. */
final class Settings {
  private static final String TIME_ZONE = "timezone";

  private Settings() {}

  static @Nullable Action setting(CommandBuilder b) {
    Parser p = b.parser;
    if (b.accepts("USE CATALOG", "SET CATALOG")) {
      return new Action.Opaque("a change of catalog", b.words());
    } else if (b.accepts("USE")) {
      if (Names.isWordOrQuoted(p.kind(1))) {
        b.accepts("DATABASE", "SCHEMA", "NAMESPACE");
      }
      return new Action.Use(b.name());
    }
    String verb = b.acceptAny("SET", "RESET");
    if (verb == null) {
      return null;
    } else if (p.has(Syntax.HIVE_CLAUSES)) {
      return property(b, verb.equals("RESET"));
    }
    boolean isLocal = "LOCAL".equals(b.acceptAny("SESSION", "LOCAL"));
    String special = b.acceptAny("TIME ZONE", "SCHEMA", "NAMES");
    String name =
        special == null
            ? String.join(".", Names.dotted(p, false).names).toLowerCase(Locale.ROOT)
            : special.equals("SCHEMA")
                ? Action.Setting.SEARCH_PATH
                : special.equals("NAMES") ? "client_encoding" : TIME_ZONE;
    List<String> values = new ArrayList<>();
    if (verb.equals("SET") && special == null && !p.accept(TO)) {
      p.expect(EQUALS);
    }
    if (verb.equals("SET") && !p.accept(DEFAULT)) {
      do {
        values.add(value(b));
      } while (p.accept(COMMA));
    }
    return new Action.Setting(name, values, isLocal);
  }

  private static String value(CommandBuilder b) {
    Parser p = b.parser;
    Token start = p.token();
    if (p.at(STRING)) {
      return Strings.string(p);
    } else if (Names.isWordOrQuoted(p.kind()) && !p.at(INTERVAL)) {
      return Names.label(p).getSimple();
    }
    b.skipTerm();
    b.skipItem();
    return p.textFrom(start);
  }

  /** A key and a value that are any text. */
  private static Action property(CommandBuilder b, boolean reset) {
    Parser p = b.parser;
    if (b.accepts("TIME ZONE")) {
      return new Action.Setting(TIME_ZONE, List.of(value(b)), false);
    } else if (p.atEndOfStatement()) {
      return reset
          ? new Action.Setting(Action.Setting.ALL, List.of(), false)
          : new Action.Nothing();
    }
    Token start = p.token();
    p.skipStatement();
    String[] sides = p.textFrom(start).split("\\s*=\\s*", 2);
    return sides.length == 1 && !reset
        ? new Action.Opaque("SET with no value", Set.of())
        : new Action.Setting(
            sides[0].replace("`", ""), List.of(sides).subList(1, sides.length), false);
  }

  /** Whether {@code SELECT set_config(...)} or {@code setval(...)} of constants is next. */
  static boolean atCall(Parser p) {
    if (!p.has(Syntax.PSQL_SCRIPTS) || !p.at(SELECT)) {
      return false;
    }
    int at = function(p);
    boolean isSetting = p.isWord(at, "SET_CONFIG");
    return (isSetting || p.isWord(at, "SETVAL")) && hasConstants(p, at + 1, isSetting);
  }

  private static int function(Parser p) {
    return p.isWord(1, "PG_CATALOG") && p.kind(2) == DOT ? 3 : 1;
  }

  static Action call(CommandBuilder b) {
    Parser p = b.parser;
    int at = function(p);
    boolean isSetting = p.isWord(at, "SET_CONFIG");
    p.skip(at + 2);
    ObjectName name = b.nameInString();
    p.expect(COMMA);
    String text = isSetting ? Strings.string(p) : "";
    long value = isSetting ? 0 : b.wholeNumber();
    boolean flag = !p.accept(COMMA) || p.next().kind() == TRUE;
    p.expect(RIGHT_PAREN);
    if (!isSetting) {
      return new Action.SetSequence(name, null, new Action.Counting(value, flag, null));
    }
    String setting = name.toString().toLowerCase(Locale.ROOT);
    return new Action.Setting(
        setting,
        setting.equals(Action.Setting.SEARCH_PATH) && !text.isBlank()
            ? b.reread(text, path -> path.list(Names::label)).stream()
                .map(SqlNode::toString)
                .toList()
            : List.of(text),
        flag);
  }

  private static boolean hasConstants(Parser p, int opening, boolean isSetting) {
    if (p.kind(opening) != LEFT_PAREN) {
      return false;
    }
    int end = p.afterParentheses(opening);
    int length = end - opening;
    return (p.kind(end) == SEMICOLON || p.kind(end) == END_OF_TEXT)
        && p.kind(opening + 1) == STRING
        && p.kind(opening + 3) == (isSetting ? STRING : NUMBER)
        && (length == 5 || (length == 7 && (p.kind(end - 2) == TRUE || p.kind(end - 2) == FALSE)));
  }
}
