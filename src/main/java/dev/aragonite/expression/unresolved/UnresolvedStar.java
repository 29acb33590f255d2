package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.LeafExpression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;

/** {@code *} or {@code t.*}: all the columns of the input, of one relation or of a struct. */
public final class UnresolvedStar extends LeafExpression {
  /** {@code value AS column} in a REPLACE list. */
  public record Replacement(Expression value, UnresolvedAttribute column) {}

  private final List<String> target;
  private final List<UnresolvedAttribute> excluded;
  private final List<Replacement> replacements;

  public UnresolvedStar(Origin origin, List<String> target) {
    this(origin, target, List.of(), List.of());
  }

  /** A star with {@code EXCLUDE (columns)} and {@code REPLACE (value AS column)}. */
  public UnresolvedStar(
      Origin origin,
      List<String> target,
      List<UnresolvedAttribute> excluded,
      List<Replacement> replacements) {
    super(origin, unresolved(NodeKind.STAR));
    this.target = List.copyOf(target);
    this.excluded = List.copyOf(excluded);
    this.replacements = List.copyOf(replacements);
  }

  /** The name before the star; empty for a bare one. */
  public List<String> target() {
    return target;
  }

  public List<UnresolvedAttribute> excluded() {
    return excluded;
  }

  public List<Replacement> replacements() {
    return replacements;
  }

  @Override
  protected List<?> arguments() {
    return List.of(target, excluded, replacements);
  }

  @Override
  public void print(TreePrinter out) {
    out.join(Nodes.concat(target, List.of("*")), ".");
    if (!excluded.isEmpty()) {
      out.add(" EXCLUDE ").add(excluded);
    }
    if (!replacements.isEmpty()) {
      replacements.forEach(one -> out.add(" REPLACE ").add(one.value).add(" AS ").add(one.column));
    }
  }
}
