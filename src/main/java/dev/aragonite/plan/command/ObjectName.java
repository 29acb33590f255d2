package dev.aragonite.plan.command;

import dev.aragonite.tree.Origin;
import java.util.List;

/** The name of a table, a column or another object, as a statement writes it. */
public record ObjectName(Origin origin, List<String> parts) {
  public String last() {
    return parts.get(parts.size() - 1);
  }

  public List<String> qualifiers() {
    return parts.subList(0, parts.size() - 1);
  }

  @Override
  public String toString() {
    return String.join(".", parts);
  }
}
