package dev.aragonite.dialect.spark;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Resolver;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.from.Hint;
import dev.aragonite.plan.from.ResolvedHint;
import dev.aragonite.plan.unresolved.UnresolvedHint;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.util.Util;

/**
 * Warns of a hint's name that is not one of Spark's, and of a join hint for a relation that is not
 * there, which it drops.
 *
 * <pre>
 * UnresolvedHint broadcast(t, nowhere)  =>  ResolvedHint broadcast(t)
 * </pre>
 */
final class ResolveSparkHints extends AnalyzerRule<UnresolvedHint> {
  ResolveSparkHints() {
    super(UnresolvedHint.class, NodeKind.HINT);
  }

  @Override
  protected LogicalPlan apply(UnresolvedHint written, AnalysisContext context) {
    List<Hint> hints = new ArrayList<>();
    for (Hint hint : written.hints()) {
      if (SparkHints.isForJoins(hint.name())) {
        List<String> relations = relationsOf(hint, written.child(), context);
        if (!relations.isEmpty() || hint.options().isEmpty()) {
          hints.add(new Hint(hint.origin(), hint.name(), relations, hint.namedOptions()));
        }
      } else {
        checkPartitioning(hint, context);
        hints.add(hint);
      }
    }
    return hints.isEmpty()
        ? written.child()
        : new ResolvedHint(written.origin(), hints, written.child());
  }

  private static List<String> relationsOf(Hint hint, LogicalPlan select, AnalysisContext context) {
    List<String> found = new ArrayList<>();
    for (String name : hint.options()) {
      if (hasRelation(select, name, context.resolver())) {
        found.add(name);
      } else {
        context.warn(
            ErrorClass.HINT_IGNORED.at(
                hint.origin(),
                hint.name(),
                "names '" + name + "', which is not in its FROM clause"));
      }
    }
    return found;
  }

  /** An alias hides the names inside it. */
  private static boolean hasRelation(LogicalPlan plan, String name, Resolver resolver) {
    List<String> own =
        plan instanceof SubqueryAlias alias
            ? alias.qualifiers()
            : plan instanceof UnresolvedRelation relation ? relation.name() : List.of();
    return own.isEmpty()
        ? plan.children().stream().anyMatch(child -> hasRelation(child, name, resolver))
        : resolver.matches(Util.last(own), name) || resolver.matches(String.join(".", own), name);
  }

  private static void checkPartitioning(Hint hint, AnalysisContext context) {
    List<String> options = hint.options();
    boolean hasCount = !options.isEmpty() && options.get(0).matches("[1-9][0-9]{0,8}");
    if (!SparkHints.isForPartitioning(hint.name())) {
      context.warn(ErrorClass.HINT_IGNORED.at(hint.origin(), hint.name(), "is not one of Spark's"));
    } else if (hint.name().equalsIgnoreCase("coalesce") && !(hasCount && options.size() == 1)) {
      context.report(
          ErrorClass.INVALID_HINT.at(
              hint.origin(), hint.name(), "takes one positive number of partitions"));
    } else if (options.stream()
        .skip(hasCount ? 1 : 0)
        .anyMatch(option -> option.matches("[-+0-9.]+"))) {
      context.report(
          ErrorClass.INVALID_HINT.at(
              hint.origin(), hint.name(), "takes a positive number of partitions, or columns"));
    }
  }
}
