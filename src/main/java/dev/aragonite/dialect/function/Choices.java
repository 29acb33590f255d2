package dev.aragonite.dialect.function;

import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.NamedArgument;
import dev.aragonite.tree.Caches;
import dev.aragonite.tree.Nodes;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the row that fits operands best, and remembers it where their types alone decide. */
final class Choices {
  private static final int MOST_CHOICES = 8192;
  private static final int MOST_OPERANDS = 8;

  private final Map<IdentityKey, Match> known = Caches.bounded(MOST_CHOICES);

  @Nullable Match best(List<Overload> rows, List<Expression> operands, TableTyper typer) {
    IdentityKey question = question(rows, operands, typer);
    Match best = question == null ? null : known.get(question);
    if (best != null) {
      return best;
    }
    for (int i = 0; i < rows.size() && (best == null || best.cost() > 0); i++) {
      Match next = Match.of(rows.get(i), operands, typer);
      best = next != null && (best == null || next.cost() < best.cost()) ? next : best;
    }
    // A conversion may read a constant's text, and none is asked about an exact fit.
    boolean byTypes =
        best != null
            && ((best.cost() == 0 && best.row() == rows.get(0))
                || !Nodes.any(operands, Choices::isText));
    if (question != null && best != null && byTypes) {
      known.put(question, best);
    }
    return best;
  }

  /** Null if an operand's name, or the host's opinion of its type, may bear on the choice. */
  private static @Nullable IdentityKey question(
      List<Overload> rows, List<Expression> operands, TableTyper typer) {
    if (operands.size() > MOST_OPERANDS) {
      return null;
    }
    Object[] parts = new Object[operands.size() + 4];
    int texts = 0;
    for (int i = 0; i < operands.size(); i++) {
      Expression operand = operands.get(i);
      Kind kind = operand instanceof NamedArgument ? Kind.OTHER : Kind.of(operand);
      if (kind.compareTo(Kind.DT) > 0) {
        return null;
      }
      parts[i + 4] = operand.dataType();
      texts |= isText(operand) ? 1 << i : 0;
    }
    parts[0] = rows;
    parts[1] = typer.types().factory().getTypeSystem();
    parts[2] = Kind.STRING.type(typer.types());
    parts[3] = (byte) texts;
    return new IdentityKey(parts);
  }

  private static boolean isText(Expression operand) {
    return operand instanceof Literal && Kind.of(operand) == Kind.STRING;
  }
}
