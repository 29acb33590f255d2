package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Enums;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.linq4j.tree.Types;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Reads a row of the table, from its parameters on. */
final class OverloadReader {
  private static final Pattern TOKEN =
      Pattern.compile("'[^']*'|\\.\\.\\.|::|\\$\\*|-?[\\w$]+|`[^`]+`|\\S");
  private static final Set<String> FAMILIES = Set.of("any", "numeric", "integral", "ordered");

  private final String text;
  private final Deque<String> tokens = new ArrayDeque<>();
  private final String home;

  /** The home is the package of the dialect's own methods. */
  OverloadReader(String text, String home) {
    this.text = text;
    this.home = home;
    TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
  }

  Overload read(Overload.Section section) {
    expect("(");
    List<Overload.Parameter> parameters = listUpTo(")", this::parameter);
    TypePattern result = tokens.isEmpty() || "=".equals(tokens.peek()) ? null : type();
    boolean neverNull = skip("!");
    boolean hasBody = skip("=");
    boolean safe = skip("try");
    Template body = hasBody ? template() : null;
    if (!tokens.isEmpty()) {
      throw malformed("its end");
    }
    return new Overload(section, parameters, result, neverNull, safe, body);
  }

  private Overload.Parameter parameter() {
    String name = label();
    boolean constant = skip("const");
    List<TypePattern> types = new ArrayList<>();
    do {
      types.add(bareType());
    } while (skip("|"));
    Conversions.Cost dearest = skip("!") ? Conversions.Cost.WIDENING : Conversions.Cost.LAST_RESORT;
    return new Overload.Parameter(
        name, types, constant, skip("?"), dearest, skip("..."), skip("=") ? template() : null);
  }

  private @Nullable String label() {
    String first = tokens.pop();
    if (skip(":")) {
      return first;
    }
    tokens.push(first);
    return null;
  }

  private TypePattern type() {
    TypePattern type = bareType();
    return new TypePattern(type.word(), type.kind(), type.parts(), type.names(), skip("?"));
  }

  private TypePattern bareType() {
    String word = tokens.pop();
    List<String> names = new ArrayList<>(skip("(") ? listUpTo(")", tokens::pop) : List.of());
    List<TypePattern> parts =
        !skip("<")
            ? List.of()
            : listUpTo(
                ">",
                () -> {
                  Optional.ofNullable(label()).ifPresent(names::add);
                  return type();
                });
    boolean isKind = Character.isLowerCase(word.charAt(0)) && !FAMILIES.contains(word);
    return new TypePattern(
        word,
        isKind
            ? Enums.getIfPresent(Kind.class, word.toUpperCase(Locale.ROOT)).or(Kind.OTHER)
            : null,
        parts,
        names,
        false);
  }

  private Template template() {
    Template value = term();
    while (skip("::")) {
      value = new Template.Converted(value, bareType());
    }
    return value;
  }

  private Template term() {
    boolean types = skip("@");
    String word = tokens.pop();
    if (skip(".")) {
      Class<?> owner = classNamed(word);
      return types
          ? new Template.Typing(Types.lookupMethod(owner, tokens.pop(), CallSite.class))
          : new Template.Implemented(owner, tokens.pop());
    } else if (skip("(")) {
      SqlOperator operator = Character.isUpperCase(word.charAt(0)) ? operatorNamed(word) : null;
      return new Template.Applied(word.replace("`", ""), operator, listUpTo(")", this::template));
    } else if (word.startsWith("$")) {
      return new Template.Operand(word.equals("$*") ? -1 : Integer.parseInt(word.substring(1)) - 1);
    }
    return new Template.Constant(
        switch (word) {
          case "null" -> null;
          case "true", "false" -> Boolean.valueOf(word);
          default ->
              word.startsWith("'") ? word.substring(1, word.length() - 1) : Integer.valueOf(word);
        });
  }

  private Class<?> classNamed(String name) {
    for (String place : List.of(home, "java.lang", "java.time", "java.util")) {
      Class<?> found = Routine.classNamed(place + "." + name);
      if (found != null) {
        return found;
      }
    }
    throw malformed("a class, not " + name);
  }

  private SqlOperator operatorNamed(String name) {
    for (Class<?> table : List.of(SqlStdOperatorTable.class, SqlLibraryOperators.class)) {
      try {
        return (SqlOperator) requireNonNull(table.getField(name).get(null));
      } catch (ReflectiveOperationException e) {
        // The next table may have it.
      }
    }
    throw malformed("an operator of Calcite's, not " + name);
  }

  private <T> List<T> listUpTo(String end, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!skip(end)) {
      if (!items.isEmpty()) {
        expect(",");
      }
      items.add(item.get());
    }
    return items;
  }

  private boolean skip(String token) {
    return token.equals(tokens.peek()) && tokens.poll() != null;
  }

  private void expect(String token) {
    if (!skip(token)) {
      throw malformed(token);
    }
  }

  private IllegalStateException malformed(String expected) {
    return new IllegalStateException("Expected " + expected + " in the signature " + text);
  }
}
