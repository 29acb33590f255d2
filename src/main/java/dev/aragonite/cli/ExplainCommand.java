package dev.aragonite.cli;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Terminal;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.Hook;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aragonite explain}. */
@Command(
    name = "explain",
    description = "Prints each statement's unresolved plan, its resolved plan and its RelNodes.")
final class ExplainCommand extends StatementCommand {
  @Option(
      names = "--physical",
      description = "Also print the optimized plan, and the SQL that it sends to other databases.")
  private boolean physical;

  @Override
  int run(Session session) {
    session.forEachStatement(statement -> explain(statement, session));
    return session.exitStatus();
  }

  private void explain(ScriptStatement statement, Session session) throws SQLException {
    AnalyzedQuery query = session.analyze(statement);
    section(session, "Unresolved plan", query.unresolvedPlan().treeString());
    section(session, "Resolved plan", query.plan().treeString());
    section(
        session,
        "RelNodes",
        RelOptUtil.toString(query.toRel(session.connection().newCluster()).project()));
    if (physical) {
      explainPhysical(query, session);
    }
  }

  private static void explainPhysical(AnalyzedQuery query, Session session) throws SQLException {
    Consumer<RelRoot> showPlan =
        root -> section(session, "Optimized plan", RelOptUtil.toString(root.rel));
    Consumer<Object> showPushdown = sql -> section(session, "Pushed down", sql.toString());
    try (Hook.Closeable planHook = Hook.PLAN_BEFORE_IMPLEMENTATION.addThread(showPlan);
        Hook.Closeable pushdownHook = Hook.QUERY_PLAN.addThread(showPushdown)) {
      session.connection().prepare(query).close();
    }
  }

  private static void section(Session session, String title, String body) {
    session.print("== " + title + " ==\n" + Terminal.printable(body.stripTrailing()) + "\n\n");
  }
}
