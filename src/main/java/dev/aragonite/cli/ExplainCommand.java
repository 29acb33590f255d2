package dev.aragonite.cli;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.ScriptStatement;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.engine.PlanText;
import dev.aragonite.explain.PlanGraph;
import dev.aragonite.explain.RuleTrace;
import dev.aragonite.rule.QueryExecutionMetering;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql.SqlDialect;
import org.jspecify.annotations.Nullable;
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

  @Option(names = "--trace", description = "Also print each rule that changed the plan, as a diff.")
  private boolean trace;

  @Option(names = "--timing", description = "Also print the time and the runs of each rule.")
  private boolean timing;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "text (the default); dot or mermaid, for a picture of the resolved plan; sql; or fingerprint.")
  private Format format = Format.TEXT;

  @Option(
      names = "--dialect",
      paramLabel = "NAME",
      description = "With --format sql: one of Calcite's dialects, such as postgresql or mysql.")
  private SqlDialect.@Nullable DatabaseProduct dialect;

  private enum Format {
    TEXT,
    DOT,
    MERMAID,
    SQL,
    FINGERPRINT
  }

  @Override
  int run(Session session) {
    if (format != Format.TEXT && (trace || timing || physical)) {
      throw new MisuseException("--trace, --timing and --physical go with --format text");
    } else if (dialect != null && format != Format.SQL) {
      throw new MisuseException("--dialect goes with --format sql");
    }
    session.forEachStatement(statement -> explain(statement, session));
    return session.exitStatus();
  }

  private void explain(ScriptStatement statement, Session session) throws SQLException {
    if (format == Format.TEXT) {
      explainAsText(statement, session);
      return;
    }
    AnalyzedQuery query = session.analyze(statement);
    session.print(
        switch (format) {
          case DOT -> PlanGraph.of(query.plan()).toDot();
          case MERMAID -> PlanGraph.of(query.plan()).toMermaid();
          case SQL ->
              query.toSql(
                      Objects.requireNonNullElse(dialect, SqlDialect.DatabaseProduct.CALCITE)
                          .getDialect(),
                      session.connection().newCluster())
                  + ";\n";
          default ->
              query.plan().fingerprint().orElse("none: the rows may differ on each run") + "\n";
        });
  }

  private void explainAsText(ScriptStatement statement, Session session) throws SQLException {
    RuleTrace steps = new RuleTrace();
    QueryExecutionMetering metering = new QueryExecutionMetering();
    QueryConverter.Builder converter = session.connection().converter().toBuilder();
    if (trace || timing) {
      converter.listener(trace ? metering.andThen(steps) : metering);
    }
    AnalyzedQuery query;
    try {
      query =
          session.parse(statement) instanceof SqlCommand
              ? session.analyze(statement)
              : session.analyze(statement, converter.build());
    } finally {
      // The trace of a refused statement shows how far its analysis got.
      if (!steps.steps().isEmpty()) {
        section(session, "Trace", steps.toString());
      }
    }
    section(session, "Unresolved plan", query.unresolvedPlan().treeString());
    section(session, "Resolved plan", query.plan().treeString());
    if (query.plan() instanceof dev.aragonite.plan.command.Command) {
      return;
    }
    section(
        session,
        "RelNodes",
        PlanText.of(query.toSharedRel(session.connection().newCluster()).project()));
    if (physical) {
      explainPhysical(query, session);
    }
    if (timing) {
      section(session, "Timing", metering.toString());
    }
  }

  private static void explainPhysical(AnalyzedQuery query, Session session) throws SQLException {
    Consumer<RelRoot> showPlan = root -> section(session, "Optimized plan", PlanText.of(root.rel));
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
