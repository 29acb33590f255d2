package dev.aragonite.plan.from;

import com.google.common.collect.Lists;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds runs of rows that follow a pattern, and computes measures of each. */
public final class MatchRecognize extends UnaryPlan {
  /**
   * The operator's expressions.
   *
   * @param order {@code SortOrder}s
   * @param within the longest time that a match may span, if there is one
   * @param definitions conditions, under aliases that are their variables
   * @param measures aliases
   */
  public record Clauses(
      List<Expression> partition,
      List<Expression> order,
      List<Expression> within,
      List<Expression> definitions,
      List<Expression> measures) {
    List<Expression> all() {
      return Stream.of(partition, order, within, definitions, measures)
          .flatMap(List::stream)
          .toList();
    }

    Clauses refilled(List<Expression> all) {
      Iterator<Expression> source = all.iterator();
      UnaryOperator<List<Expression>> take = clause -> Nodes.map(clause, old -> source.next());
      return new Clauses(
          take.apply(partition),
          take.apply(order),
          take.apply(within),
          take.apply(definitions),
          take.apply(measures));
    }
  }

  private final Clauses clauses;
  private final MatchOptions options;
  private final List<Attribute> columns;

  /**
   * Makes the operator.
   *
   * @param columns empty until the measures are typed
   */
  public MatchRecognize(
      Origin origin,
      Clauses clauses,
      MatchOptions options,
      LogicalPlan child,
      List<Attribute> columns) {
    super(origin, clauses.all(), child, NodeKind.ROW_PATTERN.bit());
    this.clauses = clauses;
    this.options = options;
    this.columns = columns;
  }

  public Clauses clauses() {
    return clauses;
  }

  public MatchOptions options() {
    return options;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return columns;
  }

  @Override
  protected boolean isComplete() {
    return !columns.isEmpty();
  }

  @Override
  public long computedKinds() {
    return NodeKind.AGGREGATE_CALL.bit();
  }

  @Override
  public String clauseName() {
    return "MATCH_RECOGNIZE";
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new MatchRecognize(
        origin(), clauses.refilled(newExpressions), options, newChild, columns);
  }

  @Override
  protected List<?> details() {
    return List.of(
        options,
        Lists.transform(clauses.definitions(), definition -> ((Alias) definition).name()),
        columns);
  }
}
