package dev.aragonite.analysis.rules.write;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.catalog.ColumnDefaults;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.write.TableWrite;
import org.apache.calcite.util.Util;

/**
 * Keeps one form of a simple MERGE: the whole statement for a host's table, and a write for each
 * clause for one of the session's own.
 *
 * <pre>
 * Command Writes                    TableWrite MERGE
 * +- TableWrite MERGE          =>
 * +- TableWrite (each clause)
 * </pre>
 */
public final class ChooseMergeForm extends AnalyzerRule<Command> {
  public ChooseMergeForm() {
    super(Command.class);
  }

  @Override
  protected LogicalPlan apply(Command command, AnalysisContext context) {
    if (!(command.action() instanceof Action.Writes writes && writes.fallback())) {
      return command;
    }
    LogicalPlan whole = command.children().get(0);
    return whole instanceof TableWrite write && write.table().unwrap(ColumnDefaults.class) != null
        ? command.with(
            new Action.Writes(writes.statement(), writes.table(), false),
            Util.skip(command.children()))
        : whole;
  }
}
