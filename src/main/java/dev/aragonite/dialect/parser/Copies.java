package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.COPY_DATA;
import static dev.aragonite.dialect.parser.TokenKind.ESCAPE;
import static dev.aragonite.dialect.parser.TokenKind.FROM;
import static dev.aragonite.dialect.parser.TokenKind.INTO;
import static dev.aragonite.dialect.parser.TokenKind.LEFT_PAREN;
import static dev.aragonite.dialect.parser.TokenKind.STDIN;
import static dev.aragonite.dialect.parser.TokenKind.TO;

import com.google.common.base.Splitter;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectName;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** COPY, and the rows that follow it in a script. */
final class Copies {
  private static final Pattern ESCAPE =
      Pattern.compile("(?:\\\\[0-7]{1,3}|\\\\x\\p{XDigit}{1,2})++|\\\\(.)");

  private Copies() {}

  static Action copy(CommandBuilder b) {
    Parser p = b.parser;
    if (p.at(LEFT_PAREN)) {
      b.add(Queries.parenthesized(p));
      b.passOver();
      return new Action.Opaque("COPY TO", Set.of());
    }
    p.accept(INTO);
    ObjectName table = b.name();
    List<ObjectName> columns =
        p.at(LEFT_PAREN) ? CommandBuilder.names(Names.columns(p)) : List.of();
    if (p.accept(TO)) {
      b.passOver();
      return new Action.Opaque("COPY TO", Set.of());
    } else if (!p.accept(FROM, STDIN) || !p.at(COPY_DATA)) {
      b.passOver();
      return new Action.Opaque(
          "COPY from a file, or with options",
          Set.of("copy", table.last().toLowerCase(Locale.ROOT)));
    }
    List<@Nullable Object[]> rows = new ArrayList<>();
    p.text(p.next())
        .lines()
        .skip(1)
        .takeWhile(line -> !line.equals("\\."))
        .forEach(
            line -> rows.add(Arrays.stream(line.split("\t", -1)).map(Copies::value).toArray()));
    return new Action.Copy(table, columns, rows);
  }

  private static @Nullable String value(String field) {
    return field.equals("\\N")
        ? null
        : ESCAPE.matcher(field).replaceAll(escape -> Matcher.quoteReplacement(unescape(escape)));
  }

  private static String unescape(MatchResult escape) {
    String letter = escape.group(1);
    if (letter != null) {
      int control = "bfnrtv".indexOf(letter);
      return control < 0 ? letter : "\b\f\n\r\t\013".substring(control, control + 1);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String number : Splitter.on('\\').omitEmptyStrings().split(escape.group())) {
      bytes.write(
          number.startsWith("x")
              ? Integer.parseInt(number.substring(1), 16)
              : Integer.parseInt(number, 8));
    }
    return bytes.toString(StandardCharsets.UTF_8);
  }
}
