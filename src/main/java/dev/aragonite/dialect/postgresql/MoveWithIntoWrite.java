package dev.aragonite.dialect.postgresql;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.Nodes;
import java.util.List;
import org.apache.calcite.util.Util;

/**
 * Keeps a write at the top of its statement, where whatever runs it looks for it.
 *
 * <pre>
 * With c                       TableWrite
 * +- (definition)        =>    +- With c
 * +- TableWrite                   +- (definition)
 *    +- (rows)                    +- (rows)
 * </pre>
 */
final class MoveWithIntoWrite extends AnalyzerRule<With> {
  MoveWithIntoWrite() {
    super(With.class);
  }

  @Override
  protected LogicalPlan apply(With with, AnalysisContext context) {
    return with.body() instanceof TableWrite || with.body() instanceof Command
        ? into(with.body(), with)
        : with;
  }

  private static LogicalPlan into(LogicalPlan write, With with) {
    return write.withNewChildren(
        Nodes.map(
            write.children(),
            child ->
                child instanceof TableWrite
                    ? into(child, with)
                    : with.withNewChildren(
                        Nodes.concat(Util.skipLast(with.children()), List.of(child)))));
  }
}
