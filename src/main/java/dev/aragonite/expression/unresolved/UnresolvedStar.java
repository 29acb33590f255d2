package dev.aragonite.expression.unresolved;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.LeafExpression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code *} or {@code t.*}: all the columns of the input, of one relation or of a struct. */
public final class UnresolvedStar extends LeafExpression {
  /** {@code value AS column} in a REPLACE list. */
  public record Replacement(Expression value, UnresolvedAttribute column) {}

  private final List<String> target;
  private final List<UnresolvedAttribute> excluded;
  private final List<Replacement> replacements;
  private final @Nullable Long position;

  public UnresolvedStar(Origin origin, List<String> target) {
    this(origin, target, List.of(), List.of());
  }

  /** A star with {@code EXCLUDE (columns)} and {@code REPLACE (value AS column)}. */
  public UnresolvedStar(
      Origin origin,
      List<String> target,
      List<UnresolvedAttribute> excluded,
      List<Replacement> replacements) {
    this(origin, target, excluded, replacements, null);
  }

  private UnresolvedStar(
      Origin origin,
      List<String> target,
      List<UnresolvedAttribute> excluded,
      List<Replacement> replacements,
      @Nullable Long position) {
    super(origin, unresolved(NodeKind.STAR));
    this.position = position;
    this.target = List.copyOf(target);
    this.excluded = List.copyOf(excluded);
    this.replacements = List.copyOf(replacements);
  }

  /** Only the column at a position, from 1, of those that a bare star stands for. */
  public static UnresolvedStar at(Origin origin, long position) {
    return new UnresolvedStar(origin, List.of(), List.of(), List.of(), position);
  }

  public @Nullable Long position() {
    return position;
  }

  public boolean isPlain() {
    return target.isEmpty() && excluded.isEmpty() && replacements.isEmpty() && position == null;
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
    return Arrays.asList(target, excluded, replacements, position);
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
