package dev.aragonite.analysis.rules.aggregate;

import dev.aragonite.analysis.rules.Builtins;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.plan.unresolved.UnresolvedPivot;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/** The names of a pivot's columns, which Calcite and Spark each make in their own way. */
final class PivotNames {
  private PivotNames() {}

  static String of(UnresolvedPivot pivot, int value, Expression aggregate, boolean asSpark) {
    UnresolvedPivot.Label label = pivot.labels().get(value);
    String text = label.text();
    if (text != null && !asSpark) {
      return Objects.requireNonNullElse(label.alias(), text)
          + (aggregate instanceof Alias alias ? "_" + alias.name() : "");
    }
    String name =
        label.alias() != null ? label.alias() : plain(pivot.values().get(value).children());
    if (pivot.aggregates().size() == 1) {
      return name;
    }
    return name + "_" + (aggregate instanceof Alias alias ? alias.name() : written(aggregate));
  }

  private static String written(Expression aggregate) {
    if (!(aggregate instanceof AggregateCall call)) {
      return aggregate.prettyString();
    }
    String function = call.function().getName();
    return function.toLowerCase(Locale.ROOT)
        + (call.children().isEmpty() ? "(1)" : call.prettyString().substring(function.length()));
  }

  private static String plain(List<Expression> parts) {
    return parts.size() == 1
        ? plain(parts.get(0))
        : parts.stream().map(PivotNames::plain).collect(Collectors.joining(", ", "{", "}"));
  }

  private static String plain(Expression part) {
    String text = Builtins.textOf(part);
    return text != null
        ? text
        : part instanceof Literal literal ? String.valueOf(literal.value()) : part.prettyString();
  }
}
