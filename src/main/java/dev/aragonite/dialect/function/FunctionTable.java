package dev.aragonite.dialect.function;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import dev.aragonite.analysis.AnalyzerConfig;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.TypeChecker;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.tree.Caches;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A dialect's functions and operators, from a text resource with a line for each overload. A line
 * is parsed when its name is first used. {@code docs/profiles.md} describes the format.
 */
public final class FunctionTable {
  private static final int MOST_SPELLINGS = 8192;

  private record Line(Overload.Section section, String text) {}

  private final String home;
  private final Map<String, Function<UnresolvedFunction, Expression>> forms;
  private final Function<TableTyper, Conversions> conversions;
  private final Map<String, List<Line>> lines = new HashMap<>();
  private final Map<String, List<Overload>> overloads = Caches.bounded(MOST_SPELLINGS);
  private final Choices choices = new Choices();

  /**
   * Reads {@code functions.txt}.
   *
   * @param neighbour a class in the package of that resource and of the methods that it names
   * @param forms make the calls that rules of their own type, such as those that take lambdas
   * @param further resources, whose lines come after those
   */
  public FunctionTable(
      Class<?> neighbour,
      Map<String, Function<UnresolvedFunction, Expression>> forms,
      Function<TableTyper, Conversions> conversions,
      String... further) {
    this.home = neighbour.getPackageName();
    this.forms = forms;
    this.conversions = conversions;
    Overload.Section section = Overload.Section.SCALAR;
    for (String line : linesOf(neighbour, further)) {
      if (line.startsWith("[")) {
        section =
            Overload.Section.valueOf(line.substring(1, line.indexOf(']')).toUpperCase(Locale.ROOT));
      } else if (!line.isBlank() && !line.startsWith("# ")) {
        int open = line.indexOf('(');
        Line row = new Line(section, line.substring(open));
        for (String name : Splitter.on(',').trimResults().split(line.substring(0, open))) {
          lines.computeIfAbsent(name, key -> new ArrayList<>(2)).add(row);
        }
      }
    }
  }

  private static List<String> linesOf(Class<?> neighbour, String... further) {
    try {
      List<String> lines = new ArrayList<>();
      for (String name : Lists.asList("functions.txt", further)) {
        lines.addAll(
            Resources.readLines(Resources.getResource(neighbour, name), StandardCharsets.UTF_8));
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Types calls by this table, and leaves the rest to the host. */
  public TypeChecker over(TypeChecker host, Types types, AnalyzerConfig config) {
    return new TableTyper(this, host, types, config.has(Feature.OWN_MEANINGS));
  }

  /** The names of all functions and operators; those that only templates use begin with $. */
  public Set<String> names() {
    return Sets.union(lines.keySet(), forms.keySet());
  }

  Conversions conversions(TableTyper typer) {
    return conversions.apply(typer);
  }

  @Nullable Function<UnresolvedFunction, Expression> form(String name) {
    return forms.get(name);
  }

  /** The rows of a name in any letter case. */
  List<Overload> overloads(String name) {
    List<Overload> rows = overloads.get(name);
    if (rows == null) {
      String lower = name.toLowerCase(Locale.ROOT);
      rows =
          lower.equals(name)
              ? lines.getOrDefault(name, List.of()).stream()
                  .map(row -> new OverloadReader(row.text, home).read(row.section))
                  .toList()
              : overloads(lower);
      overloads.put(name, rows);
    }
    return rows;
  }

  Choices choices() {
    return choices;
  }
}
