package dev.aragonite.plan.from;

import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Advice to the planner: a name with a list of options, with named options, or with neither. */
public record Hint(
    Origin origin, String name, List<String> options, Map<String, String> namedOptions) {
  public static Hint of(String name, String... options) {
    return new Hint(Origin.NONE, name, List.of(options), Map.of());
  }

  @Override
  public String toString() {
    Stream<String> named = namedOptions.entrySet().stream().map(Object::toString);
    return name
        + Stream.concat(options.stream(), named).collect(Collectors.joining(", ", "(", ")"));
  }
}
