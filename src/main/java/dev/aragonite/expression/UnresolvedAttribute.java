package dev.aragonite.expression;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apiguardian.api.API;

/** A name of one or more parts that has yet to be bound: a column, with qualifiers and fields. */
@API(status = API.Status.STABLE)
public final class UnresolvedAttribute extends Attribute {
  private final List<String> parts;
  private final String name;
  private final boolean simple;
  private final boolean quoted;

  /**
   * Makes a name.
   *
   * @param quoted whether the last part was quoted, which keeps it from meaning a function
   */
  public UnresolvedAttribute(Origin origin, List<String> parts, boolean quoted) {
    super(origin, unresolved(NodeKind.UNRESOLVED_ATTRIBUTE));
    this.parts = parts;
    this.quoted = quoted;
    this.simple = parts.size() == 1;
    this.name = parts.get(parts.size() - 1);
  }

  public static UnresolvedAttribute of(String... parts) {
    return new UnresolvedAttribute(Origin.NONE, List.of(parts), false);
  }

  /** Splits a name at its dots. Back-ticks protect dots, and two in a row stand for one. */
  public static UnresolvedAttribute parse(String name) {
    if (!name.isEmpty() && name.indexOf('.') < 0 && name.indexOf('`') < 0) {
      return new UnresolvedAttribute(Origin.NONE, FixedList.of(name), false);
    }
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    boolean inTicks = false;
    char previous = 0;
    for (int i = 0; i < name.length(); i++) {
      char next = name.charAt(i);
      if (next == '`') {
        if (!inTicks && previous == '`') {
          part.append('`');
        }
        inTicks = !inTicks;
      } else if (next == '.' && !inTicks) {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(next);
      }
      previous = next;
    }
    parts.add(part.toString());
    if (inTicks || parts.contains("")) {
      throw ErrorClass.PARSE_ERROR.at(Origin.NONE, "Malformed name '" + name + "'").toException();
    }
    return new UnresolvedAttribute(Origin.NONE, List.copyOf(parts), previous == '`');
  }

  public List<String> parts() {
    return parts;
  }

  public boolean isQuoted() {
    return quoted;
  }

  public boolean isSimple() {
    return simple;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<String> qualifiers() {
    return parts.subList(0, parts.size() - 1);
  }

  @Override
  public ExprId exprId() {
    throw new IllegalStateException("'" + qualifiedName() + "' is not bound yet");
  }

  @Override
  public Map<String, String> metadata() {
    return Map.of();
  }

  @Override
  public UnresolvedAttribute withNullability(boolean nullable, Types types) {
    return this;
  }

  @Override
  public UnresolvedAttribute withQualifiers(List<String> newQualifiers) {
    return new UnresolvedAttribute(origin(), Nodes.concat(newQualifiers, List.of(name())), quoted);
  }

  @Override
  public UnresolvedAttribute withName(String newName) {
    return new UnresolvedAttribute(origin(), Nodes.concat(qualifiers(), List.of(newName)), quoted);
  }

  @Override
  public UnresolvedAttribute newInstance() {
    return this;
  }

  @Override
  protected List<?> arguments() {
    return parts;
  }

  @Override
  public void print(TreePrinter out) {
    out.add(out.style() == TreePrinter.Style.PRETTY ? "" : "'").join(parts, ".");
  }
}
